#pragma once

#include "base/time.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace jevcore::provider {

/// Why a request got no answers. Its text is free of secrets.
struct Failure {
  enum class Kind {
    transient,     ///< Worth another try, though this very request may be the cause.
    overloaded,    ///< The provider says that it cannot serve anyone just now.
    unreachable,   ///< No connection could be made.
    rate_limited,  ///< Worth another try, after everything has waited.
    too_long,      ///< Worth trying in halves.
    blocked,       ///< A firewall refused some of the content; the rest may pass without it.
    refused,       ///< This request cannot succeed.
    fatal,         ///< No request can succeed.
    previewed,     ///< A dry run or an estimate has seen it, and sends nothing.
  };

  Kind kind = Kind::refused;
  std::string cause;
  std::string advice;
  std::string request_id;
  /// How long the provider asked to be left alone.
  std::optional<Millis> wait;
  /// What was paid for a reply that turned out to be no answer.
  std::uint64_t input_tokens = 0;

  /// Whether the same request may succeed later.
  bool may_pass() const {
    return kind == Kind::transient || kind == Kind::overloaded || kind == Kind::unreachable ||
           kind == Kind::rate_limited;
  }
  bool is_for_content() const { return kind == Kind::too_long || kind == Kind::blocked; }
};

inline Failure too_long_failure() {
  return {Failure::Kind::too_long, "the request is too long for the model",
          "Send less at once, or lower JEV_MAX_STATE_CHARS."};
}

inline Failure previewed_failure() {
  return {Failure::Kind::previewed, "it was not sent"};
}

inline Failure blocked_failure() {
  return {Failure::Kind::blocked, "a firewall in front of the provider refused the content",
          "The key is fine. Reword or leave out what looks like an attack, such as a curl "
          "command with a URL."};
}

}  // namespace jevcore::provider
