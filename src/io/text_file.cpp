#include "io/text_file.hpp"

#include "base/text.hpp"
#include "base/text_decoder.hpp"

#include <array>
#include <utility>

namespace jevcore::io {

Result<std::string> read_bytes(const File& file, std::size_t limit) {
  std::string bytes;
  std::array<char, 32768> buffer;
  while (true) {
    JEV_TRY(count, file.read(buffer));
    if (count == 0) {
      return bytes;
    }
    if (bytes.size() + count > limit) {
      return fail("it is larger than {} MiB, the limit", limit / mebibyte);
    }
    bytes.append(buffer.data(), count);
  }
}

Result<std::string> read_text(const File& file, std::size_t limit, std::string_view encoding) {
  JEV_TRY(decoder, TextDecoder::create(encoding));
  JEV_TRY(text, read_bytes(file, limit));
  JEV_CHECK(decoder.decode(text, true));
  normalise_line_ends(text);
  return std::move(text);
}

}  // namespace jevcore::io
