#include "secrets/open_key.hpp"

#include "secrets/finders/finders.hpp"

#include <algorithm>

namespace jevcore::secrets {
namespace {

/// Room for a key's headers, and for the other fields of a record that holds one line of it.
constexpr int full_patience = 32;

/// Where the line that closes a key is, or npos.
std::size_t closing_line(std::string_view text) {
  return std::min({text.find("----END"), text.find("---- END "), text.find("Private-MAC:")});
}

/// The text's last line that opens a private key, or an empty span.
Span last_opening_line(std::string_view text) {
  Span last;
  for (auto at = text.find("BEGIN "); at != std::string_view::npos;
       at = text.find("BEGIN ", at + 1)) {
    if (const std::size_t end =
            behind(text, at, 2).contains('-') ? private_armour_end(text, at) : 0;
        end > 0) {
      last = {at, end};
    }
  }
  constexpr std::string_view putty = "Private-Lines:";
  for (auto at = text.find(putty, last.end); at != std::string_view::npos;
       at = text.find(putty, at + 1)) {
    last = {at, at + putty.size()};
  }
  return last;
}

/// Unlike a word, a number or a hash.
bool has_mixed_case(std::string_view word) {
  return std::ranges::any_of(word.substr(1), is_upper) && std::ranges::any_of(word, is_lower);
}

}  // namespace

bool OpenKey::continues_with(std::string_view word, bool ends_text) const {
  if (is_hex_) {
    return word.size() == 32 && std::ranges::all_of(word, is_hex);
  }
  const bool could_be_last_line = has_body_ && ends_text && word.size() % 4 == 0;
  return (could_be_last_line && word.ends_with('=')) ||
         ((could_be_last_line || word.size() >= 40) && has_mixed_case(word));
}

std::vector<Hit> OpenKey::follow(std::string_view text) {
  std::vector<Hit> hits;
  if (patience_ > 0) {
    const std::string_view body = text.substr(0, closing_line(text));
    const auto is_between = [](char c) { return !is_base64(c); };
    for (std::size_t begin = skip_while(body, 0, is_between); begin < body.size();) {
      const std::size_t end = skip_while(body, begin, is_base64);
      const std::size_t next = skip_while(body, end, is_between);
      if (continues_with(slice(body, {begin, end}), next == body.size())) {
        hits.push_back({.begin = begin, .end = end, .rule = "private-key"});
        has_body_ = true;
      }
      begin = next;
    }
    patience_ = hits.empty() ? patience_ - 1 : full_patience;
    patience_ = body.size() < text.size() ? 0 : patience_;
  }
  if (const Span opening = last_opening_line(text);
      opening.end > 0 && closing_line(text.substr(opening.end)) == std::string_view::npos) {
    patience_ = full_patience;
    has_body_ = false;
    is_hex_ = slice(text, opening).contains("Static key");
  }
  return hits;
}

}  // namespace jevcore::secrets
