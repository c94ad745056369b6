#pragma once

#include <compare>
#include <cstddef>
#include <string_view>
#include <vector>

namespace jevcore {

/// The bytes [begin, end) of a text.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  std::string_view of(std::string_view text) const { return text.substr(begin, end - begin); }
  auto operator<=>(const Span&) const = default;
};

/// Characters that the text takes inside a JSON string, the quotes aside.
std::size_t json_width(std::string_view text);

/// Covers `span` with windows whose json_width is at most `room` (64 or more). They end at line
/// ends where they can, and overlap so that no sentence is seen only in halves.
std::vector<Span> split_into_windows(std::string_view text, Span span, std::size_t room);

/// Smaller windows for one that was refused as too long: two, if its lines allow. None if it is
/// already so short that its length cannot be the reason.
std::vector<Span> halve_window(std::string_view text, Span window);

}  // namespace jevcore
