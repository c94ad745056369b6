#pragma once

#include "base/json.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

namespace jevcore::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline Json json(std::string_view text) {
  return parse_json(text).value();
}

/// The message of a result that must have failed.
template <class Expected>
std::string error_of(const Expected& result) {
  return result ? "(no error)" : result.error().message;
}

inline std::string repeat(std::string_view text, std::size_t times) {
  std::string repeated;
  for (std::size_t i = 0; i < times; ++i) {
    repeated += text;
  }
  return repeated;
}

inline std::string source_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(JEVCORE_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

class Random {
public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }

  std::string letters(std::size_t count) {
    constexpr std::string_view alphabet =
        "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789";
    std::string text;
    while (text.size() < count) {
      text += alphabet[below(alphabet.size())];
    }
    return text;
  }

  /// Mixed scripts and escapes, with no secret, in lines that may be very long.
  std::string text(std::size_t pieces) {
    constexpr std::array parts{"word ", "退款", "😀", "\"", "\\", "\t", "\x01", "é", " ", "مرحبا"};
    const std::size_t line_length = std::array<std::size_t, 3>{4, 40, 100'000}.at(below(3));
    std::string text;
    for (std::size_t i = 0; i < pieces; ++i) {
      text += below(line_length) == 0 ? "\n" : parts.at(below(parts.size()));
    }
    return text;
  }

private:
  std::mt19937 engine_;
};

inline std::string fake_github_token(unsigned seed) {
  return "ghp" + ("_" + Random(seed).letters(36));
}

}  // namespace jevcore::test
