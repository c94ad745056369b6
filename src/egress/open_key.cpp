#include "egress/open_key.hpp"

#include <algorithm>

namespace jevcore::egress {
namespace {

/// Room for a key's headers, and for the other fields of a record that holds one line of it.
constexpr int full_patience = 32;
constexpr std::size_t shortest_full_line = 40;
constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";

/// Whether the text's last mention of a private key is its BEGIN line.
bool leaves_key_open(std::string_view text) {
  constexpr std::size_t longest_armour = 40;
  const auto name =
      text.contains("PRIVATE KEY") ? text.rfind("PRIVATE KEY") : std::string_view::npos;
  const auto start = name == std::string_view::npos ? name : text.rfind("-----BEGIN", name);
  return start != std::string_view::npos && name - start < longest_armour &&
         !text.substr(start, name - start).contains("KEY");
}

/// Unlike a word, a number or a hash.
bool has_mixed_case(std::string_view word) {
  return word.find_first_of(base64_digits.substr(0, 26), 1) != std::string_view::npos &&
         word.find_first_of(base64_digits.substr(26, 26)) != std::string_view::npos;
}

bool could_be_last_line(std::string_view word) {
  return word.size() % 4 == 0 && (word.ends_with('=') || has_mixed_case(word));
}

}  // namespace

std::vector<secrets::Hit> OpenKey::follow(std::string_view text) {
  std::vector<secrets::Hit> hits;
  const auto body = patience_ > 0 ? text.substr(0, text.find("-----END")) : std::string_view{};
  for (auto begin = body.find_first_of(base64_digits); begin != std::string_view::npos;) {
    const auto end = std::min(body.find_first_not_of(base64_digits, begin), body.size());
    const auto next = body.find_first_of(base64_digits, end);
    const auto word = body.substr(begin, end - begin);
    if ((word.size() >= shortest_full_line && has_mixed_case(word)) ||
        (has_body_ && next == std::string_view::npos && could_be_last_line(word))) {
      hits.push_back({.begin = begin, .end = end, .rule = "private-key"});
      has_body_ = true;
    }
    begin = next;
  }
  patience_ = hits.empty() ? std::max(0, patience_ - 1) : full_patience;
  if (leaves_key_open(text)) {
    *this = {};
    patience_ = full_patience;
  } else if (patience_ > 0 && text.contains("-----END")) {
    patience_ = 0;
  }
  return hits;
}

}  // namespace jevcore::egress
