#include "io/text_file.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace jevcore::io {
namespace {

bool is_text(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos && is_utf8(bytes);
}

void normalise(std::string& text) {
  std::size_t kept = 0;
  for (std::size_t i = text.size() - without_bom(text).size(); i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') {
      text[kept++] = text[i];
    }
  }
  text.resize(kept);
  // Among LFs, a CR alone is a progress bar's; with none, it is how the lines end.
  if (!text.contains('\n')) {
    std::ranges::replace(text, '\r', '\n');
  }
}

}  // namespace

Result<void> require_text(std::string_view bytes, std::size_t first_line) {
  if (is_text(bytes)) {
    return {};
  }
  std::size_t line = first_line;
  for (auto end = bytes.find('\n'); end != std::string_view::npos && is_text(bytes.substr(0, end));
       end = bytes.find('\n')) {
    bytes.remove_prefix(end + 1);
    ++line;
  }
  return fail("line {} is not UTF-8 text; if this is a text file, save it as UTF-8", line);
}

Result<std::string> read_text(const File& file, std::size_t limit) {
  std::string text;
  std::array<char, 32768> buffer;
  while (true) {
    JEV_TRY(count, file.read(buffer));
    if (count == 0) {
      break;
    }
    if (text.size() + count > limit) {
      return fail("it is larger than {} MiB, the limit", limit / mebibyte);
    }
    text.append(buffer.data(), count);
  }
  JEV_CHECK(require_text(text));
  normalise(text);
  return text;
}

}  // namespace jevcore::io
