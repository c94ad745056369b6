#include "io/stream_reader.hpp"

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace jevcore::io {

struct StreamReader::Shared {
  static constexpr std::size_t read_size = std::size_t{64} * 1024;

  std::mutex mutex;
  std::condition_variable taken;
  Chunk chunk;
  bool abandoned = false;

  /// False once there is nothing more to do.
  bool read_once(const File& file, std::span<char> buffer, Inbox& inbox) {
    const auto count = file.read(buffer);
    const bool last = count.value_or(0) == 0;
    std::unique_lock lock(mutex);
    taken.wait(lock, [this] { return abandoned || chunk.bytes.size() < 2 * read_size; });
    if (abandoned) {
      return false;
    }
    chunk.bytes.append(buffer.data(), count.value_or(0));
    chunk.last = last;
    if (!count) {
      chunk.error = count.error();
    }
    lock.unlock();
    inbox.post([] {});
    return !last;
  }
};

StreamReader::StreamReader(File file, std::shared_ptr<Inbox> inbox)
    : shared_(std::make_shared<Shared>()) {
  // Detached, because a blocked read cannot be interrupted portably.
  std::thread([shared = shared_, file = std::move(file), inbox = std::move(inbox)] {
    std::array<char, Shared::read_size> buffer;
    while (shared->read_once(file, buffer, *inbox)) {
    }
  }).detach();
}

StreamReader::~StreamReader() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->abandoned = true;
  shared_->taken.notify_one();
}

StreamReader::Chunk StreamReader::take() {
  const std::scoped_lock lock(shared_->mutex);
  shared_->taken.notify_one();
  return std::exchange(shared_->chunk, Chunk{.last = shared_->chunk.last});
}

}  // namespace jevcore::io
