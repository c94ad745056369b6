#pragma once

#include "base/json.hpp"

#include <cstddef>
#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::fuzz {

/// Configured as the API key. It has no secret's shape, so only its value can give it away.
inline constexpr std::string_view configured_key = "plum-orchard-lantern";

inline constexpr std::size_t longest_expansion = 20'000;

/// Replaces <<70*text>> with 70 copies, <<x0d>> with that byte and <<70*x0d>> with 70 of them, so
/// that a short, readable input reaches the limits.
std::string expand(std::string_view input);

inline void require(bool holds, const char* property) {
  if (!holds) {
    throw std::logic_error(std::string("broken property: ") + property);
  }
}

/// Choices that follow from the input alone, so that every run on it is the same.
class Dice {
public:
  explicit Dice(std::string_view input) : engine_(std::hash<std::string_view>{}(input)) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }

private:
  std::minstd_rand engine_;
};

/// The text in pieces of 1 to `longest` bytes.
std::vector<std::string_view> cut_into_chunks(std::string_view text, std::size_t longest);

/// What lies between newlines, empty lines included.
std::vector<std::string_view> lines_of(std::string_view text);

/// By the library's own parser, which has none of the product's limits. Discarded if it is no JSON.
Json parse_unguarded(std::string_view text);

/// Text that a model or a log may get: UTF-8, and without the key.
void require_fit_to_show(std::string_view text);

/// The same, on one line and without control characters.
void require_fit_to_quote(std::string_view text);

}  // namespace jevcore::fuzz
