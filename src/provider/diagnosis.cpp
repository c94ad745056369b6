#include "provider/diagnosis.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

namespace jevcore::provider {
namespace {

using Kind = Failure::Kind;

bool has_any(const std::string& message, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](auto phrase) { return message.contains(phrase); });
}

/// Every server has its own words for it, and llama.cpp may say them with a 500.
bool says_too_long(const Refusal& refusal) {
  const int status = refusal.status;
  const bool has_words = has_any(
      refusal.clues,
      {"max_tokens_exceeded", "context length", "context_length", "context size", "context window",
       "context tokens", "model context", "too many tokens", "tokens; expected", "tokens; limit is",
       "too large to process", "prompt is too long", "input is too long", "maximum model length"});
  return status == 413 || ((status == 400 || status == 422 || status == 500) && has_words);
}

bool blames_model(const Refusal& refusal, const std::string& model) {
  const std::string& clues = refusal.clues;
  const bool names_it = clues.contains(ascii_lower(model)) &&
                        has_any(clues, {"not found", "not exist", "not served", "not loaded",
                                        "not available", "not configured", "not registered"});
  const bool has_words =
      clues.starts_with("body.model:") ||
      has_any(clues, {"unknown model", "invalid model", "unsupported model", "not a valid model",
                      "model not found", "model_not_found", "no such model", "model must be"});
  const int status = refusal.status;
  // A 422 that repeats the model's name is about that field, or it would name another.
  const bool is_its_field =
      status == 422 && clues.contains("model") && clues.contains("'" + ascii_lower(model) + "'");
  return (status == 400 || status == 404 || status == 422) &&
         (names_it || has_words || is_its_field);
}

Failure refused_key(const Route& route) {
  if (route.key_variable.empty()) {
    return {Kind::fatal, "the local server wants a key",
            "The local route sends none: start the server without one, or reach it through "
            "TYPESAFE_BASE_URL with TYPESAFE_API_KEY."};
  }
  return {Kind::fatal, "the provider refused the key",
          fmt::format("Check that {} holds a current key for this endpoint.", route.key_variable)};
}

/// A local server that cannot serve System One most likely has an ordinary chat model.
std::string chat_settings(const Endpoint& endpoint) {
  if (endpoint.route.address != Route::Address::loopback) {
    return {};
  }
  return fmt::format(
      " For an ordinary chat model on this server, set JEV_PROVIDER=chat JEV_CHAT_BASE_URL={}/v1 "
      "JEV_CHAT_MODEL=<its name>.",
      endpoint.base_url);
}

Failure missing_endpoint(const Endpoint& endpoint, const Codec& codec) {
  const bool is_local = endpoint.route.address == Route::Address::loopback;
  return {Kind::fatal,
          fmt::format("there is no {} endpoint at {}", codec.name, codec.url(endpoint)),
          fmt::format("Check {}{}.{}", endpoint.route.url_variable,
                      is_local ? ", and that the server is new enough (Ollama 0.35 or later)" : "",
                      chat_settings(endpoint))};
}

Failure client_error(const Refusal& refusal, const Endpoint& endpoint, const Codec& codec) {
  const int status = refusal.status;
  if (status == 403 && refusal.is_page) {
    return blocked_failure();
  }
  if (status == 401 || status == 403) {
    return refused_key(endpoint.route);
  }
  if (status == 451) {
    return {Kind::fatal, "the provider does not serve this region",
            "Choose another route in JEV_PROVIDER."};
  }
  if (blames_model(refusal, endpoint.model)) {
    return {Kind::fatal, fmt::format("the provider does not serve the model {}", endpoint.model),
            fmt::format(
                "Set {} to one that it does{}.", endpoint.route.model_variable,
                endpoint.route.has_unknown_model ? "; jevcore-mcp doctor --probe lists them" : "")};
  }
  if (status == 404 || status == 405) {
    return missing_endpoint(endpoint, codec);
  }
  return {Kind::refused, "the provider refused the request",
          "Correct what its message names: the same request would be refused again."};
}

Failure meaning_of(const Refusal& refusal, const Endpoint& endpoint, const Codec& codec) {
  const int status = refusal.status;
  if (refusal.is_out_of_credit || (status == 402 && !refusal.is_passing_limit)) {
    return {Kind::fatal, "the account has no credit", "Add credit with the provider."};
  }
  if (status == 429 || refusal.is_passing_limit) {
    return {Kind::rate_limited, "the provider's rate limit was reached",
            "Try again later, or lower JEV_CONCURRENCY."};
  }
  if (says_too_long(refusal)) {
    return too_long_failure();
  }
  if (status == 501) {
    return {Kind::fatal, fmt::format("the model {} cannot judge", endpoint.model),
            fmt::format("Load a decision model, and name it in {}.{}",
                        endpoint.route.model_variable, chat_settings(endpoint))};
  }
  if (status == 503 || status == 529) {
    return {Kind::overloaded, "the provider is overloaded", "Try again later."};
  }
  if (status == 408 || status >= 500) {
    return {Kind::transient, "the provider failed", "Try again later."};
  }
  if (status >= 400) {
    return client_error(refusal, endpoint, codec);
  }
  if (status >= 300) {
    return {Kind::fatal, "the endpoint redirects, and redirects are never followed",
            fmt::format("Set {} to the final address.", endpoint.route.url_variable)};
  }
  return {Kind::refused,
          fmt::format("the reply is {}not a {} reply", refusal.is_page ? "a web page, " : "",
                      codec.name),
          fmt::format("Check {}, and that no proxy or sign-in page answers in its place.",
                      endpoint.route.url_variable)};
}

}  // namespace

Failure diagnose_status(const Refusal& refusal, const Endpoint& endpoint, const Codec& codec) {
  Failure failure = meaning_of(refusal, endpoint, codec);
  failure.cause += fmt::format(" (HTTP {}{}{})", refusal.status,
                               refusal.message.empty() ? "" : ": ", refusal.message);
  return failure;
}

Failure diagnose_fault(HttpFault fault, const std::string& detail, const Endpoint& endpoint) {
  const Route& route = endpoint.route;
  const std::string check_network =
      endpoint.is_local()
          ? fmt::format("Start the local server, or correct {}.", route.url_variable)
          : fmt::format("Check the network, any proxy and {}, then try again.", route.url_variable);
  const std::string trust = "point SSL_CERT_FILE or SSL_CERT_DIR at the certificates to trust.";
  // libcurl's detail is left out where it holds timings, so that equal causes can be grouped.
  switch (fault) {
  case HttpFault::unreachable:
    return {Kind::unreachable,
            fmt::format("cannot connect to {} ({})", endpoint.base_url,
                        detail.substr(0, detail.find(" after "))),
            check_network};
  case HttpFault::timed_out:
    return {Kind::transient, "the request timed out", "Try again later."};
  case HttpFault::proxy_refused:
    return {Kind::fatal, fmt::format("the proxy refused the connection ({})", detail),
            "Check the user name and password in HTTPS_PROXY or ALL_PROXY, and that the proxy "
            "allows this host."};
  case HttpFault::certificate:
    return {Kind::fatal, fmt::format("the TLS certificate could not be verified ({})", detail),
            fmt::format("Check {}. If the CA store is missing or the CA is private, {}",
                        route.url_variable, trust)};
  case HttpFault::ca_store:
    return {Kind::fatal, fmt::format("the CA store could not be read ({})", detail),
            "Install ca-certificates, or " + trust};
  case HttpFault::oversized:
    return {Kind::refused,
            fmt::format("the reply is over {} MiB, the limit", max_reply_bytes / mebibyte),
            fmt::format("Check that {} names the right server.", route.url_variable)};
  default:
    return {Kind::transient, fmt::format("the connection failed ({})", detail), check_network};
  }
}

}  // namespace jevcore::provider
