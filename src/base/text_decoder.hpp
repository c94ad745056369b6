#pragma once

#include "base/result.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace jevcore {

/// Turns a file's bytes into UTF-8 text without a BOM, a piece at a time. Nothing is guessed.
class TextDecoder {
public:
  /// `encoding` is a name that iconv knows, or empty for UTF-8. A BOM overrules it.
  static Result<TextDecoder> create(std::string_view encoding);

  /// Replaces the next bytes with their text. A character that is cut in two waits for the next
  /// call. An error names the line, and leaves the text that came before the fault.
  Result<void> decode(std::string& bytes, bool is_last);

private:
  struct CloseConverter {
    void operator()(void* converter) const;
  };

  TextDecoder() = default;

  /// False if iconv does not know it.
  bool use(std::string_view encoding);
  /// Leaves `has_begun_` false while the bytes may yet become one.
  Result<void> take_byte_order_mark(std::string& bytes, bool is_last);
  /// Each leaves the bytes that it could not take in `rest_`, and says if more could mend them.
  bool check(std::string& bytes);
  bool convert(std::string& bytes, bool is_last);
  void count_line_ends(std::string_view text);

  std::unique_ptr<void, CloseConverter> converter_;
  std::string encoding_;
  std::string rest_;
  bool has_begun_ = false;
  bool has_mark_ = false;
  std::size_t line_feeds_ = 0;
  /// These end the lines of a file that has no line feeds.
  std::size_t carriage_returns_ = 0;
};

}  // namespace jevcore
