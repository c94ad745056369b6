#include "provider/response.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "provider/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jevcore::provider {
namespace {

constexpr std::array<std::string_view, 3> request_id_headers{"x-typesafe-request-id",
                                                             "x-generation-id", "x-request-id"};

std::string_view header_of(const HttpResponse& response, std::string_view name) {
  const auto found = response.headers.find(name);
  return found == response.headers.end() ? std::string_view{} : trim(found->second);
}

std::optional<Millis> requested_wait(const HttpResponse& response) {
  constexpr double longest = 365.0 * 24 * 3600 * 1000;
  for (const auto& [name, unit] : {std::pair{"retry-after-ms", 1}, {"retry-after", 1000}}) {
    if (const auto number = parse_decimal(header_of(response, name)); number && *number >= 0) {
      return std::chrono::ceil<Millis>(
          std::chrono::duration<double, std::milli>(std::min(*number * unit, longest)));
    }
  }
  if (!response.until_retry_date || response.until_retry_date->count() < 0) {
    return std::nullopt;
  }
  return std::min(*response.until_retry_date, Millis(static_cast<Millis::rep>(longest)));
}

bool is_page(std::string_view text) {
  return trim(without_bom(text)).starts_with('<');
}

/// Where in the request a schema failure lies, which its message does not say.
std::string location_of(const Json& error) {
  const Json* place = member(error, error.contains("loc") ? "loc" : "path");
  std::string path;
  for (const Json& part : place != nullptr && place->is_array() ? *place : Json::array()) {
    path.append(path.empty() ? "" : ".").append(part.is_string() ? text_of(part) : dump(part));
  }
  return path;
}

/// Only the fields meant for people: the rest may echo the input or name the account.
std::string message_in(const Json& error, int depth = 0) {
  if (error.is_string()) {
    // OpenRouter wraps TypeSafe's body, or its own schema report, as text.
    const std::string& text = text_of(error);
    const auto start = text.starts_with("HTTP ") ? text.find_first_of("{[<") : 0;
    const auto wrapped = std::string_view(text).substr(std::min(start, text.size()));
    if (is_page(wrapped)) {
      return std::string(wrapped);
    }
    const auto inner = parse_json(wrapped);
    const bool is_wrapper = inner && inner->is_structured();
    return is_wrapper && depth < 4 ? message_in(*inner, depth + 1) : text;
  }
  if (error.is_array()) {
    return error.empty() ? "" : message_in(error.front(), depth);
  }
  for (const char* const key : {"detail", "error", "message", "msg", "error_type", "title"}) {
    if (const Json* inner = member(error, key)) {
      const std::string message = message_in(*inner, depth);
      const auto type = text_member(error, "error_type");
      auto label = type == "max_tokens_exceeded" ? std::string(type) : location_of(error);
      label = label.empty() ? std::string(text_member(error, "title")) : label;
      return label.empty() || label == message ? message : fmt::format("{}: {}", label, message);
    }
  }
  return {};
}

/// OpenRouter may put an error inside a 200, with the true status as its code.
int status_of(const HttpResponse& response, const Json& body) {
  const Json* error = member(body, "error");
  const Json* code = error == nullptr ? nullptr : member(*error, "code");
  const bool is_status =
      code != nullptr && code->is_number_unsigned() && *code >= 400 && *code < 600;
  return response.status == 200 && is_status ? code->get<int>() : response.status;
}

/// OpenRouter answers 402 while too much of the account's credit is tied up in requests in flight.
bool is_passing_limit(const Json& body) {
  const Json* error = member(body, "error");
  const Json* metadata = error == nullptr ? nullptr : member(*error, "metadata");
  return metadata != nullptr &&
         text_member(*metadata, "limit_source") == "openrouter_in_flight_budget";
}

/// OpenAI says so with a 429, which no wait would mend.
bool is_out_of_credit(const Json& body) {
  const Json* error = member(body, "error");
  return error != nullptr && text_member(*error, "code") == "insufficient_quota";
}

std::string quote_of(std::string_view text, const Endpoint& endpoint) {
  return egress::quotable(trim(text), endpoint.known_keys);
}

Failure with_headers(Failure failure, const HttpResponse& response, const Endpoint& endpoint) {
  for (const std::string_view name : request_id_headers) {
    if (const auto id = header_of(response, name); !id.empty() && failure.request_id.empty()) {
      failure.request_id = quote_of(id, endpoint);
    }
  }
  failure.wait = requested_wait(response);
  return failure;
}

}  // namespace

std::vector<std::string> reply_headers() {
  std::vector<std::string> names{"retry-after", "retry-after-ms"};
  names.insert(names.end(), request_id_headers.begin(), request_id_headers.end());
  return names;
}

Failure failure_in(const HttpResponse& response, const Endpoint& endpoint, const Codec& codec) {
  if (response.fault != HttpFault::none) {
    return with_headers(
        diagnose_fault(response.fault, quote_of(response.fault_text, endpoint), endpoint), response,
        endpoint);
  }
  const Json body = parse_json(response.body).value_or(nullptr);
  const std::string message = message_in(body);
  const Refusal refusal{.status = status_of(response, body),
                        .is_page = is_page(response.body) || is_page(message),
                        .message = is_page(message) ? "" : quote_of(message, endpoint),
                        .clues = is_page(message) ? "" : ascii_lower(message),
                        .is_passing_limit = is_passing_limit(body),
                        .is_out_of_credit = is_out_of_credit(body)};
  return with_headers(diagnose_status(refusal, endpoint, codec), response, endpoint);
}

std::expected<Reply, Failure> decode_response(const HttpResponse& response,
                                              const Endpoint& endpoint, const Codec& codec,
                                              const Message& message) {
  const Json body =
      response.fault == HttpFault::none ? parse_json(response.body).value_or(nullptr) : Json();
  Decoded decoded =
      status_of(response, body) / 100 == 2 ? codec.decode(endpoint, message, body) : std::nullopt;
  if (!decoded) {
    return std::unexpected(failure_in(response, endpoint, codec));
  }
  if (!*decoded) {
    return std::unexpected(with_headers(std::move(decoded->error()), response, endpoint));
  }
  Reply& reply = **decoded;
  reply.model =
      reply.model.empty() ? endpoint.model : egress::quotable(reply.model, endpoint.known_keys);
  return std::move(reply);
}

}  // namespace jevcore::provider
