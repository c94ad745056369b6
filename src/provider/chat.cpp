#include "provider/first_token.hpp"
#include "provider/route.hpp"

#include <array>
#include <utility>

namespace jevcore::provider {
namespace {

/// What turns thinking off and keeps a prompt whole, where a host has its own words for that.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> fields_by_host{{
    {"https://openrouter.ai/",
     R"({"reasoning":{"effort":"none"},"provider":{"require_parameters":true},)"
     R"("plugins":[{"id":"context-compression","enabled":false}]})"},
    {"https://api.deepseek.com/", R"({"thinking":{"type":"disabled"}})"},
    // It refuses any field that it does not know.
    {"https://api.openai.com/", "{}"},
}};
constexpr std::string_view usual_fields = R"({"chat_template_kwargs":{"enable_thinking":false}})";

std::string chat_url(const Endpoint& endpoint) {
  return endpoint.base_url + "/chat/completions";
}

std::vector<Message> encode_chat(const Endpoint& endpoint, const egress::Request& request) {
  std::string_view fields = usual_fields;
  for (const auto& [host, own] : fields_by_host) {
    fields = endpoint.base_url.starts_with(host) ? own : fields;
  }
  return first_token_messages(request, [&](Json chat) {
    Json body{{"model", endpoint.model}, {"messages", std::move(chat)},
              {"max_tokens", 1},         {"temperature", 0},
              {"logprobs", true},        {"top_logprobs", reported_tokens}};
    body.update(parse_json(fields).value());
    return body;
  });
}

Decoded decode_chat(const Endpoint& endpoint, const Message& message, const Json& body) {
  const Json* choices = member(body, "choices");
  const Json* written = choices != nullptr && choices->is_array() && !choices->empty()
                            ? member(choices->front(), "message")
                            : nullptr;
  if (written == nullptr) {
    return std::nullopt;
  }
  if (text_member(body, "system_fingerprint") == "fp_ollama") {
    return std::unexpected(Failure{
        Failure::Kind::fatal,
        "Ollama answered through its OpenAI-style endpoint, which cuts a long prompt in silence",
        fmt::format("Let {}/api/version and /api/chat be reached too, and start again.",
                    endpoint.root_url())});
  }
  const Json* logprobs = member(choices->front(), "logprobs");
  return with_first_token(
      reply_with_usage(body, member(body, "usage"), "prompt_tokens", "completion_tokens"), message,
      logprobs == nullptr ? nullptr : member(*logprobs, "content"), *written);
}

std::string ollama_url(const Endpoint& endpoint) {
  return endpoint.root_url() + "/api/chat";
}

/// Only Ollama's own API can be told to refuse a long prompt, rather than cut it.
std::vector<Message> encode_ollama(const Endpoint& endpoint, const egress::Request& request) {
  return first_token_messages(request, [&](Json chat) {
    return Json{{"model", endpoint.model},
                {"messages", std::move(chat)},
                {"stream", false},
                {"think", false},
                {"truncate", false},
                {"logprobs", true},
                {"top_logprobs", reported_tokens},
                {"options", {{"num_predict", 1}, {"temperature", 0}}}};
  });
}

Decoded decode_ollama(const Endpoint& /*endpoint*/, const Message& message, const Json& body) {
  const Json* written = member(body, "message");
  if (written == nullptr) {
    return std::nullopt;
  }
  return with_first_token(reply_with_usage(body, &body, "prompt_eval_count", "eval_count"), message,
                          member(body, "logprobs"), *written);
}

}  // namespace

const Codec chat_codec{"chat completions", chat_url, encode_chat, decode_chat, 40, true};
const Codec ollama_codec{"Ollama chat", ollama_url, encode_ollama, decode_ollama, 40, true};

}  // namespace jevcore::provider
