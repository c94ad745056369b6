#include "cli/commands.hpp"
#include "io/stream_reader.hpp"
#include "mcp/framer.hpp"
#include "mcp/server.hpp"
#include "tools/tool_service.hpp"

#include <utility>

namespace jevcore::cli {
namespace {

/// Gathers a turn's messages into one write. A host that stops reading blocks it, and with it the
/// intake of new work.
class MessageWriter {
public:
  void add(std::string_view message) {
    pending_.append(message).push_back('\n');
    if (constexpr std::size_t most_held = 65536; pending_.size() > most_held) {
      flush();
    }
  }

  void flush() {
    is_open_ = io::write(io::Stream::output, std::exchange(pending_, {})) && is_open_;
  }
  bool is_open() const { return is_open_; }

private:
  std::string pending_;
  bool is_open_ = true;
};

/// Hands the server lines from stdin for as long as it has room for them.
class MessageReader {
public:
  MessageReader(io::File input, const std::shared_ptr<io::Inbox>& inbox)
      : stream_(std::move(input), inbox) {}

  /// True if no more can be done until the stream has news.
  bool deliver(mcp::Server& server) {
    const bool is_fresh = unread_.empty() && !chunk_.last;
    if (is_fresh) {
      chunk_ = stream_.take();
      unread_ = chunk_.bytes;
    }
    while (!unread_.empty() && server.has_room()) {
      if (const auto line = framer_.take_line(unread_)) {
        server.receive(*line);
      }
    }
    if (unread_.empty() && chunk_.last && !std::exchange(has_ended_, true)) {
      server.receive(framer_.finish());
      server.end_of_input();
    }
    return has_ended_ || (is_fresh && unread_.empty());
  }

  io::StreamReader& stream() { return stream_; }
  bool has_ended() const { return has_ended_; }

private:
  io::StreamReader stream_;
  io::StreamReader::Chunk chunk_;
  std::string_view unread_;
  mcp::Framer framer_;
  bool has_ended_ = false;
};

}  // namespace

Result<int> serve(run::Engine& engine) {
  auto input = io::File::standard_input();
  if (!input) {
    return fail("cannot read standard input: {}", input.error().message);
  }
  MessageReader reader(std::move(*input), engine.inbox());
  MessageWriter writer;
  tools::ToolService service(engine);
  mcp::Server server(service, [&writer](std::string_view message) { writer.add(message); });
  // Without a store there is nothing to put away, and the thread would only slow the start.
  std::optional<io::DeferredInterrupts> interrupts;
  if (!engine.config().store.empty()) {
    interrupts.emplace([inbox = engine.inbox()] { inbox->wake(); });
  }
  bool is_output_watched = false;
  while (true) {
    engine.inbox()->run_tasks();
    const bool is_drained = reader.deliver(server);
    engine.advance();
    server.start_waiting_calls();
    writer.flush();
    if (io::was_interrupted() || !writer.is_open() || (reader.has_ended() && server.is_idle())) {
      engine.close_store();
      return exit_status::success;
    }
    // Not before the first turn, in which a host is waiting for its handshake.
    if (!std::exchange(is_output_watched, true)) {
      io::exit_when_output_closes();
    }
    if (!server.has_room()) {
      engine.wait();
    } else if (is_drained) {
      engine.wait(&reader.stream());
    }
  }
}

}  // namespace jevcore::cli
