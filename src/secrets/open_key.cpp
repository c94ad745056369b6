#include "secrets/open_key.hpp"

#include "secrets/finders/shared.hpp"

#include <algorithm>

namespace jevcore::secrets {
namespace {

/// Room for a key's headers, and for the other fields of a record that holds one line of it.
constexpr int most_lines_between = 32;

/// Where the line that closes a key is, or npos.
std::size_t closing_line(std::string_view text) {
  return std::min({text.find("----END"), text.find("---- END "), text.find("Private-MAC:")});
}

/// The text's last line that opens a private key.
std::optional<Excerpt> last_opening_line(std::string_view text) {
  constexpr std::string_view putty = "Private-Lines:";
  std::optional<Excerpt> last;
  for (auto at = Cursor(text).first_ahead("BEGIN "); at; at = (*at + 1).first_ahead("BEGIN ")) {
    if (const auto end = at->behind(2).contains('-') ? private_armour_end(*at) : std::nullopt) {
      last = {*at, *end};
    }
  }
  for (auto at = (last ? last->end : Cursor(text)).first_ahead(putty); at;
       at = (*at + 1).first_ahead(putty)) {
    last = {*at, *at + putty.size()};
  }
  return last;
}

/// Unlike a word, a number or a hash.
bool has_mixed_case(std::string_view word) {
  return std::ranges::any_of(word.substr(1), is_upper) && std::ranges::any_of(word, is_lower);
}

}  // namespace

bool OpenKey::continues_with(std::string_view word, bool ends_text) const {
  constexpr std::size_t hex_line = 32;
  constexpr std::size_t shortest_full_line = 40;
  constexpr std::size_t base64_group = 4;
  if (is_hex_) {
    return word.size() == hex_line && std::ranges::all_of(word, is_hex);
  }
  const bool could_be_last_line = has_body_ && ends_text && word.size() % base64_group == 0;
  return (could_be_last_line && word.ends_with('=')) ||
         ((could_be_last_line || word.size() >= shortest_full_line) && has_mixed_case(word));
}

std::vector<Hit> OpenKey::follow(std::string_view text) {
  std::vector<Hit> hits;
  if (lines_left_ > 0) {
    const std::string_view body = text.substr(0, closing_line(text));
    const auto is_between = [](char c) { return !is_base64(c); };
    for (Cursor at = Cursor(body).past(is_between); !at.at_end();) {
      const Excerpt word{at, at.past(is_base64)};
      at = word.end.past(is_between);
      if (continues_with(word.text(), at.at_end())) {
        hits.push_back({word.begin.offset(), word.end.offset(), "private-key"});
        has_body_ = true;
      }
    }
    lines_left_ = hits.empty() ? lines_left_ - 1 : most_lines_between;
    lines_left_ = body.size() < text.size() ? 0 : lines_left_;
  }
  if (const auto opening = last_opening_line(text);
      opening && closing_line(opening->end.ahead()) == std::string_view::npos) {
    lines_left_ = most_lines_between;
    has_body_ = false;
    is_hex_ = opening->text().contains("Static key");
  }
  return hits;
}

}  // namespace jevcore::secrets
