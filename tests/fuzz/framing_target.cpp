// The input is what a host writes to the server.

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "mcp/server.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace jevcore::fuzz {
namespace {

/// Short, so that inputs reach it.
constexpr std::size_t line_limit = 400;

void require_within_json_limits(const Json& value, std::size_t depth) {
  if (!value.is_structured()) {
    return;
  }
  require(depth <= max_json_depth, "nesting is within its limit");
  for (const Json& held : value) {
    require_within_json_limits(held, depth + 1);
  }
}

void check_parser(std::string_view text) {
  const auto value = parse_json(text);
  const Json reference = parse_unguarded(text);
  if (!value) {
    require(reference.is_discarded() || value.error().kind == JsonError::Kind::refused ||
                text.contains('\0'),
            "valid JSON fails only by a stated limit");
    require(value.error().line >= 1 && value.error().line <= lines_of(text).size(),
            "an error names a line that exists");
    require_fit_to_quote(value.error().message);
    return;
  }
  require_within_json_limits(*value, 1);
  const std::string written = dump(*value);
  const auto again = parse_json(written);
  require(again && *again == *value, "dump, then parse, gives the value back");
  require(reference.is_discarded() ? text.contains("\\u") : parse_unguarded(written) == reference,
          "the guarded parser agrees with the plain one, lone surrogates aside");
}

void check_envelope(std::string_view line) {
  const auto message = parse_json(line);
  // The scanner reads keys as they are written, and keeps only the start of a long value.
  if (!message || !message->is_object() || line.contains("\\u") || line.size() > 1000) {
    return;
  }
  mcp::EnvelopeScanner envelope;
  envelope.feed(line);
  const Json* id = member(*message, "id");
  require(envelope.id() == (id != nullptr && mcp::is_request_id(*id) ? *id : Json()),
          "the scanner finds the id that the parser finds");
}

std::vector<mcp::Line> frame(const std::vector<std::string_view>& chunks) {
  mcp::Framer framer(line_limit);
  std::vector<mcp::Line> lines;
  for (std::string_view chunk : chunks) {
    while (!chunk.empty()) {
      if (auto line = framer.take_line(chunk)) {
        lines.push_back(std::move(*line));
      }
    }
  }
  lines.push_back(framer.finish());
  return lines;
}

void require_framed_as(const mcp::Line& line, std::string_view written) {
  const bool is_long = written.size() - (written.ends_with('\r') ? 1 : 0) > line_limit;
  require(line.oversized.has_value() == is_long, "exactly the lines over the limit are dropped");
  require(line.text == (is_long ? "" : written), "a line is the same for any chunking");
  if (line.oversized) {
    mcp::EnvelopeScanner whole;
    whole.feed(written);
    require(
        line.oversized->id() == whole.id() && line.oversized->is_response() == whole.is_response(),
        "a long line's envelope is the same for any chunking");
  }
}

/// `echo` and `fail` finish at once; `wait` stays open until the input ends.
class TrivialService final : public mcp::Service {
public:
  mcp::Identity identity() const override {
    return {"fuzz", "1", "None.", {{"skill://one", "one", "A resource", "text/plain", "Text"}}};
  }
  Json tools() const override { return parse_unguarded(R"([{"name":"echo","title":"Echo"}])"); }
  std::vector<std::string_view> tool_names() const override { return {"echo", "fail", "wait"}; }

  Cancel call(mcp::ToolCall call) override {
    if (call.progress) {
      call.progress(1, 2);
    }
    const std::size_t number = calls_++;
    if (call.name == "wait") {
      waiting_.emplace(number, std::move(call.finish));
    } else {
      call.finish(call.name == "echo" ? Result<Json>(std::move(call.arguments)) : fail("failed"));
    }
    return
        [this, number] { require(waiting_.erase(number) == 1, "only open calls are cancelled"); };
  }

  void finish_all() {
    for (const auto& [number, finish] : std::exchange(waiting_, {})) {
      finish(Json::object());
    }
  }

private:
  std::size_t calls_ = 0;
  std::map<std::size_t, std::function<void(Result<Json>)>> waiting_;
};

/// Counts, for each id, the requests, their cancellations and their responses.
class Ledger {
public:
  void note_line(const mcp::Line& line, bool takes_batches) {
    const auto text = trim(without_bom(line.text));
    if (const auto message = parse_json(text); !message) {
      mcp::EnvelopeScanner envelope = line.oversized.value_or(mcp::EnvelopeScanner{});
      envelope.feed(text);
      if (!envelope.id().is_null() && !envelope.is_response()) {
        ++accounts_[dump(envelope.id())].unanswered;
      }
    } else if (!message->is_array()) {
      note_message(*message);
    } else if (takes_batches) {
      std::ranges::for_each(*message, [this](const Json& one) { note_message(one); });
    }
  }

  void note_output(const Json& message) {
    require(text_member(message, "jsonrpc") == "2.0", "all output is JSON-RPC");
    require(std::ranges::count_if(std::array{"method", "result", "error"},
                                  [&](const char* key) { return message.contains(key); }) == 1,
            "a message is one of a notification, a result and an error");
    if (message.contains("id")) {
      require(mcp::is_request_id(message.at("id")), "an id is a string or an integer");
      --accounts_[dump(message.at("id"))].unanswered;
    }
  }

  void require_settled() const {
    for (const auto& [id, account] : accounts_) {
      require(account.unanswered >= 0, "no request gets two responses");
      require(account.unanswered <= account.cancellations, "a request is answered or cancelled");
    }
  }

private:
  struct Account {
    int unanswered = 0;
    int cancellations = 0;
  };

  void note_message(const Json& message) {
    const bool is_response = member(message, "method") == nullptr &&
                             (message.contains("result") || message.contains("error"));
    const Json* id = member(message, "id");
    const Json* params = member(message, "params");
    const Json* cancelled = params == nullptr ? nullptr : member(*params, "requestId");
    if (id != nullptr && mcp::is_request_id(*id) && !is_response) {
      ++accounts_[dump(*id)].unanswered;
    } else if (cancelled != nullptr &&
               text_member(message, "method") == "notifications/cancelled") {
      ++accounts_[dump(*cancelled)].cancellations;
    }
  }

  std::map<std::string, Account> accounts_;
};

void check_session(const std::vector<mcp::Line>& lines) {
  TrivialService service;
  Ledger ledger;
  bool refused_line = false;
  mcp::Server server(service, [&](std::string_view text) {
    const Json message = parse_unguarded(text);
    require(!message.is_discarded() && !text.contains('\n'), "a message is one line of JSON");
    if (message.is_array()) {
      std::ranges::for_each(message, [&](const Json& one) { ledger.note_output(one); });
    } else {
      ledger.note_output(message);
      refused_line = refused_line || (message.contains("error") && !message.contains("id"));
    }
  });
  for (const mcp::Line& line : lines) {
    refused_line = false;
    server.receive(line);
    // A batch that is refused whole gets one error, outside any array.
    ledger.note_line(line, !refused_line);
  }
  server.end_of_input();
  service.finish_all();
  require(server.is_idle() && server.has_room(), "nothing stays open after the last call");
  ledger.require_settled();
}

}  // namespace

void fuzz_framing(std::string_view input) {
  const auto written = lines_of(input);
  for (const std::size_t longest : {std::size_t{7}, 3 * line_limit}) {
    const auto lines = frame(cut_into_chunks(input, longest));
    require(lines.size() == written.size(), "each newline ends one line");
    for (std::size_t i = 0; i < lines.size(); ++i) {
      require_framed_as(lines[i], written[i]);
    }
  }
  if (written.size() > 1) {
    check_parser(input);
  }
  for (const std::string_view line : written) {
    check_parser(line);
    check_envelope(line);
  }
  check_session(frame({input}));
}

}  // namespace jevcore::fuzz
