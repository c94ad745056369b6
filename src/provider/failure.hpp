#pragma once

#include "base/time.hpp"

#include <optional>
#include <string>

namespace jevcore::provider {

/// Why a request got no answers. Its text is free of secrets.
struct Failure {
  enum class Kind {
    passing,       ///< Worth another try.
    rate_limited,  ///< Worth another try, after everything has waited.
    too_long,      ///< Worth trying in halves.
    blocked,       ///< A firewall refused some of the content; the rest may pass without it.
    refused,       ///< This request cannot succeed.
    fatal,         ///< No request can succeed.
  };

  Kind kind = Kind::refused;
  std::string cause;
  std::string advice;
  std::string request_id;
  /// How long the provider asked to be left alone.
  std::optional<Millis> wait;
};

}  // namespace jevcore::provider
