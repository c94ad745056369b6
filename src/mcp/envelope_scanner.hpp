#pragma once

#include "base/json.hpp"
#include "base/json_cursor.hpp"

#include <string>
#include <string_view>

namespace jevcore::mcp {

/// Whether a value may be a request id or a progress token: a string or an integer.
bool is_request_id(const Json& value);

/// Finds the id of a message that cannot be parsed, in constant memory. Some clients write it last.
class EnvelopeScanner {
public:
  void feed(std::string_view bytes);

  /// Null if none was found.
  const Json& id() const { return id_; }
  bool is_response() const { return has_outcome_ && !has_method_; }

private:
  void end_member();

  JsonCursor cursor_;
  std::string key_;
  /// The start of the top-level key or value being read.
  std::string token_;
  Json id_;
  bool has_method_ = false;
  bool has_outcome_ = false;
};

}  // namespace jevcore::mcp
