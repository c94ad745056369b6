#pragma once

#include <cstddef>

namespace jevcore {

/// Follows strings and nesting through JSON text a byte at a time, keeping none of it: for text
/// that is too large, or too broken, to parse.
class JsonCursor {
public:
  /// Takes the next byte, and says whether it belongs to a string, quotes included.
  bool step(char byte) {
    if (in_string_) {
      in_string_ = escaped_ || byte != '"';
      escaped_ = !escaped_ && byte == '\\';
      return true;
    }
    if (byte == '{' || byte == '[') {
      ++depth_;
    } else if ((byte == '}' || byte == ']') && depth_ > 0) {
      --depth_;
    }
    in_string_ = byte == '"';
    return in_string_;
  }

  std::size_t depth() const { return depth_; }

private:
  std::size_t depth_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace jevcore
