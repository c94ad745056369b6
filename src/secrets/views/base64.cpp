#include "secrets/views/base64.hpp"

#include "secrets/text/byte_blocks.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace jevcore::secrets {
namespace {

/// Four characters of base64 hold three bytes.
constexpr std::size_t group_length = 4;
constexpr unsigned bits_a_character = 6;
constexpr unsigned bits_a_byte = 8;
/// Room for a name and a short password.
constexpr std::size_t shortest_run = 20;
/// Tools wrap base64 at 60, 64 or 76 characters.
constexpr std::size_t shortest_wrapped_line = 60;
constexpr std::size_t longest_wrapped_line = 256;
/// Twelve random bytes are all printable about once in 150,000 times.
constexpr std::size_t probe_length = 16;

constexpr std::uint8_t not_a_digit = 0xff;
constexpr std::array<std::uint8_t, 256> digit_values = [] {
  constexpr std::string_view shared =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  std::array<std::uint8_t, 256> values{};
  values.fill(not_a_digit);
  std::uint8_t next = 0;
  for (const char c : shared) {
    values[static_cast<unsigned char>(c)] = next++;
  }
  values['+'] = values['-'] = next++;
  values['/'] = values['_'] = next;
  return values;
}();

constexpr bool is_base64_digit(char c) {
  return digit_values[static_cast<unsigned char>(c)] != not_a_digit;
}

constexpr bool is_printable_byte(char c) {
  return (c >= ' ' && c <= '~') || is_one_of(c, "\t\r\n");
}

/// Hands each decoded byte to `accept`, until it refuses one. Says whether it took them all.
template <class Accept>
bool decode_while(std::string_view encoded, Accept accept) {
  unsigned bits = 0;
  unsigned count = 0;
  for (Cursor at(encoded); !at.at_end(); ++at) {
    if (!is_base64_digit(at.peek())) {
      at = std::max(at, at.past_break() - 1);
      continue;
    }
    bits = bits << bits_a_character | digit_values[static_cast<unsigned char>(at.peek())];
    count += bits_a_character;
    if (count >= bits_a_byte) {
      count -= bits_a_byte;
      if (!accept(static_cast<char>(bits >> count))) {
        return false;
      }
    }
  }
  return true;
}

/// How many characters to drop so that `run` decodes to text, if it does anywhere. A run may begin
/// with other text, such as the path of a URL.
std::optional<std::size_t> text_alignment(std::string_view run) {
  for (std::size_t at = 0; at + probe_length <= run.size(); at += probe_length) {
    for (std::size_t shift = 0; shift < group_length; ++shift) {
      const std::string_view probe = run.substr(at + shift, probe_length);
      if (probe.size() == probe_length && decode_while(probe, is_printable_byte)) {
        return shift;
      }
    }
  }
  return std::nullopt;
}

/// The end of the run whose first line is `line`, with its padding.
Cursor wrapped_run_end(Excerpt line) {
  while (line.size() >= shortest_wrapped_line && line.size() <= longest_wrapped_line &&
         line.size() % group_length == 0 && line.end.at_break()) {
    // A notebook may hold each line as a string of its own.
    Cursor begin = line.end.past_break().past(is_blank);
    if (const Cursor next = (begin + 2).past_space(); begin.at("\",") && next.at('"')) {
      begin = next + 1;
    }
    const Cursor end = begin.past(is_base64_digit);
    if (end == begin || !(end.at('=') || end.at_quote() || end.ends_line())) {
      break;
    }
    line = {begin, end};
  }
  return line.end.past_any({"==", "="});
}

/// Whether the armour of a certificate or a public key closes at `end`. The names in one read as
/// text, and may speak of a key or an id.
bool closes_public_armour(Cursor end) {
  const Cursor next = end.past_space();
  const Cursor past_checksum = next.at('=') ? (next + 1 + group_length).past_space() : next;
  return past_checksum.at_any({"-----END CERTIFICATE", "-----END PGP PUBLIC"});
}

/// Whether a long run is base64 of something other than text, in any encoding. A name, a checksum
/// or a gene has only a part of the alphabet.
bool is_binary(Excerpt run) {
  constexpr std::size_t shortest_binary = 1024;
  constexpr std::size_t sample_length = 256;
  const std::string_view text = run.text();
  // A certificate is evidence, and its armour says what it is.
  if (text.size() < shortest_binary || run.begin.behind(longest_keyword).contains("-----") ||
      !holds_one_of(text, "+/-_") || std::ranges::none_of(text, is_digit) ||
      std::ranges::none_of(text, is_upper) || std::ranges::none_of(text, is_lower)) {
    return false;
  }
  const auto is_text_byte = [](char c) {
    return static_cast<unsigned char>(c) >= ' ' || c == 0 || is_one_of(c, "\t\r\n\f\x1b");
  };
  return std::ranges::any_of(std::array{1U, 2U, 3U}, [&](std::size_t quarter) {
    return std::ranges::none_of(std::array{0U, 1U, 2U, 3U}, [&](std::size_t shift) {
      return decode_while(text.substr(text.size() / 4 * quarter + shift, sample_length),
                          is_text_byte);
    });
  });
}

}  // namespace

std::string decode_base64(std::string_view encoded) {
  std::string decoded;
  decode_while(encoded, [&](char byte) {
    decoded += byte;
    return true;
  });
  return decoded;
}

bool is_printable(std::string_view bytes) {
  return std::ranges::all_of(bytes, is_printable_byte);
}

void for_each_encoded_text(std::string_view text,
                           const std::function<void(Excerpt, std::string_view)>& visit,
                           const std::function<void(Excerpt)>& visit_binary) {
  Cursor end;
  const auto digits_of_run = [](Block block) {
    return letters_in(block) | between(block, '/', '9') | (block == '+') | (block == '-') |
           (block == '_');
  };
  for_each_long_run<shortest_run>(text, digits_of_run, [&](Excerpt line) {
    if (line.begin >= end) {
      end = wrapped_run_end(line);
      if (is_binary({line.begin, end})) {
        visit_binary({line.begin, end});
        return end;
      }
      if (closes_public_armour(end)) {
        return end;
      }
    }
    const auto alignment = text_alignment(line.text());
    if (!alignment) {
      return line.end;
    }
    end = wrapped_run_end(line);
    visit({line.begin, end}, decode_base64((line.begin + *alignment).until(end)));
    return end;
  });
}

}  // namespace jevcore::secrets
