#pragma once

#include "secrets/decision/secrecy.hpp"
#include "secrets/text/values.hpp"

#include <optional>
#include <string_view>

namespace jevcore::secrets {

/// Under a name such as `key`, only a random value of this length or more is a secret.
inline constexpr std::size_t shortest_key = 16;

/// A name as short as `key` or `sig` says less than `stripe_key` does.
inline constexpr std::size_t longest_vague_name = 4;

/// Where a value stands, which decides what else it could be.
enum class Place {
  code,     ///< The value could be an identifier.
  prose,    ///< It could be the sentence's next word.
  setting,  ///< A config line, a query or a flag: data, unless it reads like code after all.
  literal,  ///< Quoted, or an element's text: data, though perhaps a caption.
  env,      ///< `NAME=value`: data.
};

/// What is known of a value before it is read. The more these say, the less it must look like a
/// secret.
struct Clues {
  std::string_view name;
  Secrecy secrecy = Secrecy::password;
  Place place = Place::setting;
};

bool is_secret_value(std::string_view value, const Clues& clues);

/// `value` itself, if it is a secret.
inline std::optional<Excerpt> if_secret(Excerpt value, const Clues& clues) {
  return is_secret_value(value.text(), clues) ? std::optional(value) : std::nullopt;
}

/// Whether `value` only repeats its name, as `"Confirm password"` and `"access_token"` do.
bool is_caption(std::string_view value, std::string_view name);

/// `SunnyDay` and `john.doe`, unlike one word or the name of a variable.
bool is_made_up(std::string_view words);

/// The quoted or bare value at `at`, if it is a secret. Quotes lift a setting or code to a literal.
std::optional<Excerpt> secret_at(Cursor at, Clues clues, Until until);

}  // namespace jevcore::secrets
