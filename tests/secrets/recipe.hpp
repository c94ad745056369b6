#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// A text with made-up secrets, so that none is committed.
struct Sample {
  std::string text;
  /// The parts of the recipe that stood in `«»`.
  std::vector<std::string> secrets;
};

/// Replaces `{a20}` with 20 random characters of a kind: `a` letters and digits, `l` lower case and
/// digits, `U` upper case and digits, `h` hex, `d` digits, `b` base64, `u` base64url, `p` a
/// password with symbols, `A` and `-` themselves. `{G}` is a UUID, `{C}` a card, `{I}` an IBAN and
/// `{w}` a password as people choose them. Other braces stay. `⏎` is a line break and `␛` the
/// escape character.
Sample expand(std::string_view recipe, std::mt19937& random);

/// Each has its right check digits.
std::string card_number(std::string_view issuer, std::size_t length, std::mt19937& random);
std::string iban(std::string_view country, std::string_view account);

/// The recipes of a file in this folder, one a line, without its headings.
std::vector<std::string> read_recipes(std::string_view file);

}  // namespace jevcore::secrets
