#pragma once

#include "secrets/decision/randomness.hpp"

#include <string_view>

namespace jevcore::secrets {

/// What a value looks like, whatever it stands under.
enum class Shape {
  other,   ///< Punctuation.
  number,  ///< `482913`
  words,   ///< `swordfish`, `new_password`, `self.token`
  phrase,  ///< `correct horse battery staple`
  mixed,   ///< `hunter2`, `P@ssword`: letters with digits or symbols.
  random,  ///< What a generator makes.
};

Shape shape_of(std::string_view value);

/// Letters, digits and `_`, as a name in code has.
bool is_identifier(std::string_view value);

/// `DB_PASSWORD` as a value names a variable or a constant.
bool is_constant_name(std::string_view value);

/// `737`, `219-09-9999`, `QQ 12 34 56 C`: a PIN, a card's security code or a national id number.
bool is_personal_number(std::string_view value, std::string_view name);

/// `Ethereum`: one word, written as a name is.
bool is_capitalised_word(std::string_view value);

/// An identifier that is not numbered like a password: variables end in one digit or in a size.
bool is_variable_name(std::string_view value);

/// `SHA256`, `utf-8`, `8-character`: a technical term with a digit in it.
bool is_term(std::string_view value);

/// `0xBA`: a constant in hexadecimal, of a machine word at most.
bool is_hex_constant(std::string_view value);

}  // namespace jevcore::secrets
