#include "secrets/recipe.hpp"

#include "secrets/text/cursor.hpp"

#include <array>
#include <fstream>
#include <map>

namespace jevcore::secrets {
namespace {

std::string alphabet_of(char kind) {
  static const std::string digits = "0123456789";
  static const std::string lower = "abcdefghijklmnopqrstuvwxyz";
  static const std::string upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  static const std::map<char, std::string> alphabets{
      {'a', lower + upper + digits},
      {'l', lower + digits},
      {'U', upper + digits},
      {'h', digits + "abcdef"},
      {'d', digits},
      {'b', lower + upper + digits + "+/"},
      {'u', lower + upper + digits + "-_"},
      {'p', lower + upper + digits + "!#$%&()*+,-./:;=?@[]^_{}~"},
      {'A', "A"},
      {'-', "-"}};
  const auto found = alphabets.find(kind);
  return found == alphabets.end() ? "" : found->second;
}

std::string chosen_password(std::mt19937& random) {
  constexpr std::array words{"Harbour", "winter", "M@rble", "Blue-Falcon", "tiger_Lily", "Pa$$age"};
  constexpr std::array endings{"", "!", "#", "@x", "$"};
  std::string password = words.at(random() % words.size());
  password += std::to_string(10 + random() % 2020);
  return password + endings.at(random() % endings.size());
}

std::string random_digits(std::size_t count, std::mt19937& random) {
  std::string digits;
  while (digits.size() < count) {
    digits += static_cast<char>('0' + random() % 10);
  }
  return digits;
}

}  // namespace

std::string card_number(std::string_view issuer, std::size_t length, std::mt19937& random) {
  const std::string digits =
      std::string(issuer) + random_digits(length - 1 - issuer.size(), random);
  constexpr std::array doubled{0, 2, 4, 6, 8, 1, 3, 5, 7, 9};
  int sum = 0;
  for (std::size_t at = 0; at < digits.size(); ++at) {
    const int digit = digits[at] - '0';
    sum += (digits.size() - at) % 2 == 1 ? doubled.at(static_cast<std::size_t>(digit)) : digit;
  }
  return digits + std::to_string((10 - sum % 10) % 10);
}

std::string iban(std::string_view country, std::string_view account) {
  int remainder = 0;
  for (const char c : std::string(account) + std::string(country) + "00") {
    for (const char digit : std::to_string(is_digit(c) ? c - '0' : c - 'A' + 10)) {
      remainder = (remainder * 10 + digit - '0') % 97;
    }
  }
  return std::string(country).append(std::to_string(198 - remainder).substr(1)).append(account);
}

Sample expand(std::string_view recipe, std::mt19937& random) {
  Sample sample;
  std::size_t secret_begin = 0;
  for (Cursor at(recipe); !at.at_end();) {
    const Cursor count = at + 2;
    const Cursor close = count.past(is_digit);
    const std::string alphabet = at.at('{') ? alphabet_of(at.peek(1)) : "";
    if (at.take({"«"})) {
      secret_begin = sample.text.size();
    } else if (at.take({"»"})) {
      sample.secrets.push_back(sample.text.substr(secret_begin));
    } else if (at.take({"⏎"})) {
      sample.text += '\n';
    } else if (at.take({"␛"})) {
      sample.text += '\x1b';
    } else if (at.take({"{w}"})) {
      sample.text += chosen_password(random);
    } else if (at.take({"{C}"})) {
      sample.text += card_number("4", 16, random);
    } else if (at.take({"{I}"})) {
      sample.text += iban("DE", random_digits(18, random));
    } else if (at.take({"{G}"})) {
      sample.text += expand("{h8}-{h4}-{h4}-{h4}-{h12}", random).text;
    } else if (!alphabet.empty() && close > count && close.at('}')) {
      for (int left = std::stoi(std::string(count.until(close))); left > 0; --left) {
        sample.text += alphabet[random() % alphabet.size()];
      }
      at = close + 1;
    } else {
      sample.text += at.peek();
      ++at;
    }
  }
  return sample;
}

std::vector<std::string> read_recipes(std::string_view file) {
  std::ifstream lines(JEVCORE_SOURCE_DIR "/tests/secrets/" + std::string(file));
  std::vector<std::string> recipes;
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && !line.starts_with("# ")) {
      recipes.push_back(line);
    }
  }
  return recipes;
}

}  // namespace jevcore::secrets
