#include "mcp/server.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::mcp {

Server::Server(Service& service, Writer writer) : service_(&service), write_(std::move(writer)) {}

void Server::receive(const Line& line) {
  if (line.oversized) {
    refuse_line(*line.oversized, code::not_a_request,
                fmt::format("the line is over {} MiB, the limit", max_line_bytes / mebibyte));
    return;
  }
  const auto text = trim(without_bom(line.text));
  if (text.empty()) {
    return;
  }
  auto message = parse_json(text, JsonNumbers::as_written);
  if (!message) {
    EnvelopeScanner envelope;
    envelope.feed(text);
    const bool is_json = message.error().kind == JsonError::Kind::refused;
    refuse_line(envelope, is_json ? code::not_a_request : code::unparsable,
                std::move(message.error().message));
  } else if (message->is_array()) {
    receive_batch(*message, text.size());
  } else {
    receive_message(*message, nullptr, text.size());
  }
}

void Server::end_of_input() {
  for (const auto& [key, to] : std::exchange(subscriptions_, {})) {
    respond(to, subscription_result(to.id, *service_));
  }
}

void Server::refuse_line(const EnvelopeScanner& envelope, int code, std::string message) {
  if (!envelope.is_response()) {
    respond({envelope.id()}, rpc_error(code, "Message refused: " + std::move(message)));
  }
}

void Server::receive_batch(Json& messages, std::size_t bytes) {
  if (!session_.batches) {
    respond({}, rpc_error(code::not_a_request, "Only revision 2025-03-26 has batches"));
    return;
  }
  if (messages.empty() || messages.size() > max_batch) {
    respond({}, rpc_error(code::not_a_request,
                          fmt::format("A batch holds from 1 to {} messages", max_batch)));
    return;
  }
  const auto batch = std::make_shared<Batch>();
  for (Json& message : messages) {
    receive_message(message, batch, bytes / messages.size());
  }
  release(batch);
}

void Server::receive_message(Json& message, const std::shared_ptr<Batch>& batch,
                             std::size_t bytes) {
  const Json* method = member(message, "method");
  if (method == nullptr && (message.contains("result") || message.contains("error"))) {
    return;
  }
  Json no_params;
  Json* const given = member(message, "params");
  Json& params = given == nullptr ? no_params : *given;
  const bool is_named = method != nullptr && method->is_string();
  if (is_named && !message.contains("id")) {
    if (text_of(*method) == "notifications/cancelled") {
      cancel(params);
    }
    return;
  }
  const Json* id = member(message, "id");
  const Return to{id != nullptr && is_request_id(*id) ? *id : Json(), batch};
  if (batch) {
    ++batch->awaited;
  }
  if (!is_named || to.id.is_null() || text_member(message, "jsonrpc") != "2.0") {
    respond(to,
            rpc_error(code::not_a_request,
                      R"(A request needs "jsonrpc": "2.0", a method, and a string or integer id)"));
  } else if (given != nullptr && !params.is_object()) {
    respond(to, rpc_error(code::bad_params, "params must be an object"));
  } else {
    serve(text_of(*method), params, to, bytes);
  }
}

void Server::serve(std::string_view method, Json& params, const Return& to, std::size_t bytes) {
  if (method == "initialize") {
    session_ = negotiate(params);
    respond(to, initialize_result(*service_, session_));
    return;
  }
  const auto revision = revision_of(params, session_);
  if (!revision) {
    respond(to, std::unexpected(revision.error()));
  } else if (method == "tools/call") {
    call_tool(params, *revision, to, bytes);
  } else if (method == "subscriptions/listen" && revision->stateless && !to.batch) {
    subscribe(to);
  } else {
    respond(to, answer_query(method, params, *service_, *revision));
  }
}

void Server::call_tool(Json& params, Revision revision, const Return& to, std::size_t bytes) {
  const auto names = service_->tool_names();
  const auto name = std::ranges::find(names, text_member(params, "name"));
  if (name == names.end()) {
    respond(to, rpc_error(code::bad_params,
                          fmt::format("Unknown tool; the tools are {}", fmt::join(names, ", "))));
    return;
  }
  const std::string key = dump(to.id);
  bytes = std::max(bytes, least_call_bytes);
  if (!calls_.emplace(key, OpenCall{to, bytes}).second) {
    respond(to, rpc_error(code::not_a_request, "A call with this id is still running"));
    return;
  }
  open_bytes_ += bytes;

  Json* const arguments = member(params, "arguments");
  ToolCall call{*name, arguments == nullptr ? Json::object() : std::move(*arguments), bytes};
  call.finish = [this, key, revision](Result<Json> outcome) {
    respond(close_call(key).to, tool_result(std::move(outcome), *service_, revision));
  };
  const Json* meta = member(params, "_meta");
  if (const Json* token = meta == nullptr ? nullptr : member(*meta, "progressToken");
      token != nullptr && is_request_id(*token)) {
    call.progress = [this, token = *token](std::size_t done, std::size_t total) {
      notify("notifications/progress",
             {{"progressToken", token}, {"progress", done}, {"total", total}});
    };
  }
  waiting_.emplace_back(key, std::move(call));
  start_waiting_calls();
}

void Server::start_waiting_calls() {
  while (!waiting_.empty() && calls_.size() - waiting_.size() < max_running_calls) {
    auto [key, call] = std::move(waiting_.front());
    waiting_.pop_front();
    auto cancel = service_->call(std::move(call));
    if (const auto open = calls_.find(key); open != calls_.end()) {
      open->second.cancel = std::move(cancel);
    }
  }
}

void Server::subscribe(const Return& to) {
  if (subscriptions_.size() == max_running_calls ||
      !subscriptions_.emplace(dump(to.id), to).second) {
    respond(to, rpc_error(code::not_a_request, "Too many subscriptions, or one with this id"));
    return;
  }
  notify("notifications/subscriptions/acknowledged", subscription_acknowledgement(to.id));
}

void Server::cancel(const Json& params) {
  const Json* id = member(params, "requestId");
  const std::string key = id != nullptr && is_request_id(*id) ? dump(*id) : "";
  subscriptions_.erase(key);
  if (calls_.contains(key)) {
    const OpenCall call = close_call(key);
    if (call.cancel) {
      call.cancel();
    } else {
      waiting_.erase(
          std::ranges::find(waiting_, key, [](const auto& one) -> auto& { return one.first; }));
    }
    release(call.to.batch);
  }
}

Server::OpenCall Server::close_call(const std::string& key) {
  OpenCall call = std::move(calls_.extract(key).mapped());
  open_bytes_ -= call.bytes;
  return call;
}

void Server::respond(const Return& to, const Response& response) {
  // Without an id the key is left out: both official clients reject null.
  std::string text = R"({"jsonrpc":"2.0",)";
  if (!to.id.is_null()) {
    text.append(R"("id":)").append(dump(to.id)).append(",");
  }
  if (response) {
    text.append(R"("result":)").append(dump(*response)).append("}");
  } else {
    Json error{{"code", response.error().code}, {"message", response.error().message}};
    if (!response.error().data.is_null()) {
      append(error, "data", response.error().data);
    }
    text.append(R"("error":)").append(dump(error)).append("}");
  }
  if (!to.batch) {
    write_(text);
    return;
  }
  to.batch->responses.append(to.batch->responses.empty() ? "[" : ",").append(text);
  release(to.batch);
}

void Server::release(const std::shared_ptr<Batch>& batch) {
  if (batch && --batch->awaited == 0 && !batch->responses.empty()) {
    write_(batch->responses += ']');
  }
}

void Server::notify(std::string_view method, const Json& params) {
  write_(dump({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}));
}

}  // namespace jevcore::mcp
