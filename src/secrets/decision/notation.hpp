#pragma once

#include <string_view>

// What is written in the place of a value: a reference, a placeholder or code.

namespace jevcore::secrets {

/// `null`, `true`, `string`: a word that says that there is no value, or only what type it has.
bool is_empty_word(std::string_view value);

/// `$TOKEN`, `{{ vault.key }}`, `%s`, a path, a URL: says where the secret is.
bool is_reference(std::string_view value);

/// `<your key>`, `********`, `null`, a redaction marker: stands in for a secret.
bool is_placeholder(std::string_view value);

/// `lexer.next()`, `args[1]`, `*ptr`: unquoted text that is code.
bool is_expression(std::string_view value);

/// Whether `value` is words that are spelt as a call, a lookup, a path or a secret's variable.
/// `Pa55(word)` and `(Sunny)2024` are not, nor is anything that a generator makes.
bool reads_as_code(std::string_view value);

}  // namespace jevcore::secrets
