#pragma once

#include "base/json.hpp"
#include "mcp/framer.hpp"
#include "mcp/methods.hpp"
#include "mcp/service.hpp"

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace jevcore::mcp {

/// JSON-RPC over lines: every request gets exactly one response, unless it is cancelled.
class Server {
public:
  /// Takes one message, without its newline.
  using Writer = std::function<void(std::string_view)>;

  /// Calls beyond these wait their turn here, where no deadline runs.
  static constexpr std::size_t max_running_calls = 512;
  static constexpr std::size_t max_open_bytes = 64 * mebibyte;
  static constexpr std::size_t least_call_bytes = 16384;
  static constexpr std::size_t max_batch = 1000;

  Server(Service& service, Writer writer);

  void receive(const Line& line);
  /// Starts waiting calls, as far as others have ended.
  void start_waiting_calls();
  /// Ends the subscriptions. Calls in flight go on.
  void end_of_input();

  /// While false, the owner stops reading, which is what bounds memory.
  bool has_room() const { return open_bytes_ < max_open_bytes; }
  bool is_idle() const { return calls_.empty(); }

private:
  /// Responses that are written together once the last of them is there.
  struct Batch {
    std::size_t awaited = 1;
    std::string responses;
  };
  /// Where a response goes.
  struct Return {
    Json id;
    std::shared_ptr<Batch> batch;
  };
  struct OpenCall {
    Return to;
    std::size_t bytes = 0;
    /// Empty while it waits.
    Service::Cancel cancel;
  };

  void refuse_line(const EnvelopeScanner& envelope, int code, std::string message);
  void receive_batch(Json& messages, std::size_t bytes);
  void receive_message(Json& message, const std::shared_ptr<Batch>& batch, std::size_t bytes);
  void serve(std::string_view method, Json& params, const Return& to, std::size_t bytes);
  void call_tool(Json& params, Revision revision, const Return& to, std::size_t bytes);
  void subscribe(const Return& to);
  void cancel(const Json& params);
  OpenCall close_call(const std::string& key);

  void respond(const Return& to, const Response& response);
  void release(const std::shared_ptr<Batch>& batch);
  void notify(std::string_view method, const Json& params);

  Service* service_;
  Writer write_;
  Revision session_ = default_revision;
  /// By the JSON text of the id, in which 1 and "1" differ.
  std::map<std::string, OpenCall> calls_;
  std::deque<std::pair<std::string, ToolCall>> waiting_;
  std::map<std::string, Return> subscriptions_;
  std::size_t open_bytes_ = 0;
};

}  // namespace jevcore::mcp
