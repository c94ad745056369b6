#include "binary/support/text.hpp"

#include <algorithm>
#include <cctype>
#include <random>
#include <sstream>

namespace blackbox {
namespace {

std::string scrambled(unsigned seed, size_t size) {
  constexpr std::string_view alphabet = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
  std::minstd_rand random(seed);
  std::string text(size, ' ');
  std::ranges::generate(text, [&] { return alphabet[random() % alphabet.size()]; });
  return text;
}

std::string in_lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

}  // namespace

std::string typesafe_key() {
  return scrambled(1, 18);
}

std::string openrouter_key() {
  return scrambled(2, 18);
}

std::string github_token() {
  return "ghp_" + scrambled(3, 36);
}

std::string repeated(std::string_view text, size_t times) {
  const size_t size = text.size() * times;
  std::string result(text);
  while (result.size() < size) {
    result += result;
  }
  result.resize(size);
  return result;
}

std::string prose(int lines) {
  std::string text;
  for (int line = 1; line <= lines; ++line) {
    text += "Line " + std::to_string(line) + " of the minutes records nothing of note.\n";
  }
  return text;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

testing::Matcher<std::string> mentions(const std::string& pattern) {
  return testing::ResultOf(in_lower_case, testing::ContainsRegex(pattern));
}

}  // namespace blackbox
