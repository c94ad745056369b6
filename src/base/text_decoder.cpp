#include "base/text_decoder.hpp"

#include "base/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <utility>

namespace jevcore {
namespace {

using namespace std::string_view_literals;

struct ByteOrderMark {
  std::string_view bytes;
  std::string_view encoding;
};

/// UTF-32LE's begins with UTF-16LE's, so it comes first.
constexpr auto byte_order_marks = std::to_array<ByteOrderMark>({{byte_order_mark, ""},
                                                                {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                                {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                                {"\xFF\xFE", "UTF-16LE"},
                                                                {"\xFE\xFF", "UTF-16BE"}});

}  // namespace

void TextDecoder::CloseConverter::operator()(void* converter) const {
  iconv_close(static_cast<iconv_t>(converter));
}

Result<TextDecoder> TextDecoder::create(std::string_view encoding) {
  TextDecoder decoder;
  if (!decoder.use(encoding)) {
    return fail(
        "--encoding {} is not known here; use a name that iconv knows, such as windows-1252, "
        "utf-16le or gbk",
        decoder.encoding_);
  }
  return decoder;
}

bool TextDecoder::use(std::string_view encoding) {
  encoding_ = printable(shorten(encoding, 24));
  auto* const converter =
      encoding.empty() ? nullptr : iconv_open("UTF-8", std::string(encoding).c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return false;
  }
  converter_.reset(converter);
  return true;
}

Result<void> TextDecoder::take_byte_order_mark(std::string& bytes, bool is_last) {
  // In an encoding of one byte a character, a PDF would pass for text.
  if (bytes.starts_with(pdf_mark)) {
    return fail("it is a PDF, which is read only from a file whose name ends in .pdf");
  }
  for (const auto& [mark, encoding] : byte_order_marks) {
    if (bytes.starts_with(mark)) {
      bytes.erase(0, mark.size());
      has_begun_ = has_mark_ = true;
      return use(encoding) ? Result<void>() : fail("it is {}, which iconv lacks here", encoding);
    }
    if ((mark.starts_with(bytes) || pdf_mark.starts_with(bytes)) && !is_last) {
      rest_ = std::exchange(bytes, {});
      return {};
    }
  }
  has_begun_ = true;
  return {};
}

Result<void> TextDecoder::decode(std::string& bytes, bool is_last) {
  bytes.insert(0, std::exchange(rest_, {}));
  if (!has_begun_) {
    if (auto taken = take_byte_order_mark(bytes, is_last); !taken || !has_begun_) {
      bytes.clear();
      return taken;
    }
  }
  const bool may_go_on = (converter_ ? convert(bytes, is_last) : check(bytes)) && !is_last;
  const auto nul = bytes.find('\0');
  const bool is_sound = nul == std::string::npos && (rest_.empty() || may_go_on);
  bytes.resize(std::min(nul, bytes.size()));
  if (is_sound && is_last) {
    return {};
  }
  count_line_ends(bytes);
  if (is_sound) {
    return {};
  }
  const std::size_t line = 1 + (line_feeds_ > 0 ? line_feeds_ : carriage_returns_);
  if (converter_ || has_mark_) {
    return fail("line {} is not {} text{}", line, converter_ ? encoding_ : "UTF-8",
                has_mark_ ? ", which its byte order mark says it is" : "; check --encoding");
  }
  return fail(
      "line {} is not UTF-8 text{}; if this is a text file, save it as UTF-8, or name the encoding "
      "of the files to judge with --encoding, such as windows-1252, utf-16le or gbk",
      line, nul == std::string::npos ? "" : " (it has a NUL byte)");
}

bool TextDecoder::check(std::string& bytes) {
  const std::size_t length = valid_utf8_length(bytes);
  rest_ = bytes.substr(length);
  bytes.resize(length);
  constexpr std::size_t longest_character = 4;
  return rest_.size() < longest_character;
}

bool TextDecoder::convert(std::string& bytes, bool is_last) {
  std::string text;
  const auto run = [&](char** from, std::size_t* unread) {
    int error = E2BIG;
    while (error == E2BIG) {
      std::array<char, 16384> buffer;
      char* to = buffer.data();
      std::size_t room = buffer.size();
      const auto result = iconv(static_cast<iconv_t>(converter_.get()), from, unread, &to, &room);
      error = result == static_cast<std::size_t>(-1) ? errno : 0;
      text.append(buffer.data(), to);
    }
    return error;
  };
  char* next = bytes.data();
  std::size_t left = bytes.size();
  const int error = run(&next, &left);
  if (is_last) {
    // Some encodings hold a letter back, in case an accent follows it.
    run(nullptr, nullptr);
  }
  rest_.assign(next, left);
  bytes = std::move(text);
  // iconv lets numbers past the end of Unicode through.
  if (const std::size_t length = valid_utf8_length(bytes); length < bytes.size()) {
    rest_ = bytes.substr(length);
    bytes.resize(length);
    return false;
  }
  return error != EILSEQ;
}

void TextDecoder::count_line_ends(std::string_view text) {
  line_feeds_ += std::ranges::count(text, '\n');
  if (line_feeds_ == 0) {
    carriage_returns_ += std::ranges::count(text, '\r');
  }
}

}  // namespace jevcore
