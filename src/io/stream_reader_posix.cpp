// The loop's own thread polls and reads. Handing over from another would cost two more wake-ups for
// each message.
#include "io/stream_reader.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <tuple>
#include <utility>

namespace jevcore::io {

/// A pipe through which another thread ends a poll.
class Bell {
public:
  Bell() {
    if (pipe(ends_.data()) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    for (const int end : ends_) {
      fcntl(end, F_SETFD, FD_CLOEXEC);
    }
  }

  Bell(const Bell&) = delete;
  Bell& operator=(const Bell&) = delete;

  ~Bell() {
    for (const int end : ends_) {
      close(end);
    }
  }

  void ring() const { std::ignore = ::write(ends_[1], "!", 1); }

  /// Until it rings, `descriptor` can be read, or `until`.
  void sleep(int descriptor, Time until) const {
    std::array<pollfd, 2> watched{{{ends_[0], POLLIN}, {descriptor, POLLIN}}};
    poll(watched.data(), watched.size(), poll_timeout(until));
    if (char ring = 0; watched[0].revents != 0) {
      std::ignore = ::read(ends_[0], &ring, 1);
    }
  }

private:
  std::array<int, 2> ends_{};
};

struct StreamReader::State {
  State(File source, std::shared_ptr<Inbox> owner)
      : file(std::move(source)), inbox(std::move(owner)) {}

  File file;
  std::shared_ptr<Inbox> inbox;
  std::optional<Bell> bell;
  bool has_ended = false;
  /// Not on the stack, where each of its pages would be touched as a guard.
  std::array<char, 65536> buffer;
};

StreamReader::StreamReader(File file, std::shared_ptr<Inbox> inbox)
    : state_(std::make_shared<State>(std::move(file), std::move(inbox))) {}

StreamReader::~StreamReader() = default;

StreamReader::Chunk StreamReader::take() {
  if (pollfd input{descriptor().value_or(-1), POLLIN}; poll(&input, 1, 0) <= 0) {
    return {.last = state_->has_ended};
  }
  auto& buffer = state_->buffer;
  const auto count = state_->file.read(buffer);
  state_->has_ended = count.value_or(0) == 0;
  return {.bytes = std::string(buffer.data(), count.value_or(0)),
          .last = state_->has_ended,
          .error = count ? std::nullopt : std::optional(count.error())};
}

void StreamReader::wait(Time until) {
  std::optional<Bell>& made = state_->bell;
  const Bell& bell = made ? *made : made.emplace();
  state_->inbox->wait_in([&] { bell.sleep(descriptor().value_or(-1), until); },
                         [&bell] { bell.ring(); });
}

std::optional<int> StreamReader::descriptor() const {
  return state_->has_ended ? std::nullopt : std::optional(static_cast<int>(state_->file.handle()));
}

}  // namespace jevcore::io
