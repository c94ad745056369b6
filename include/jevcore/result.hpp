#pragma once

#include <expected>
#include <string>

namespace jevcore {

/// Why something could not be done, in words for the user: the cause, then the fix.
struct Error {
  std::string message;
};

template <class Value>
using Result = std::expected<Value, Error>;

}  // namespace jevcore
