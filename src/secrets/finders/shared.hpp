#pragma once

#include "secrets/decision/clues.hpp"
#include "secrets/finders/finders.hpp"
#include "secrets/finders/label.hpp"
#include "secrets/search/search.hpp"

#include <optional>

// What every finder needs, and what one kind of finder lends to another.

namespace jevcore::secrets {

/// Kubernetes writes a Secret's `kind` at most this far before its data.
inline constexpr std::size_t longest_secret_metadata = 600;

/// What kind of text an assignment is in: what else its value could be, and where it ends.
struct ValueSyntax {
  Place place;
  Until until;
};

/// That of a password on a config line or among fields, if `label` names one.
std::optional<ValueSyntax> password_syntax(const Label& label, Excerpt sign, Cursor value);

/// Whether `value` is a password on a line of its own, below its name.
bool is_password_below(const Label& label, Cursor value);

/// Adds the further lines of a setting's value after its `first`, and returns the end of the last.
Cursor add_folded_lines(Search& search, const Rule& rule, const Label& label, Excerpt first);

/// The word at `at` in a sentence, if it is a secret.
std::optional<Excerpt> spoken_secret(Cursor at, const Clues& clues);

/// The word at `at`, if a password manager made it. Its signs would pass for a field or for code.
std::optional<Excerpt> generated_password(Cursor at, const Clues& clues);

/// The end of an armour line such as `BEGIN RSA PRIVATE KEY-----`, whose title is at `at`.
std::optional<Cursor> private_armour_end(Cursor at);

/// Adds the secret values among the cookies at `at`, and returns how far they reach.
Cursor add_cookies(Search& search, const Rule& rule, Cursor at);

/// The lines after `at` that are indented by more than `indent`, from the first one's text.
Excerpt indented_lines(Cursor at, std::size_t indent);

/// The lines of the YAML block whose `|` or `>` is at `at`, if the first is a secret.
std::optional<Excerpt> block_secret(Cursor at, std::size_t indent, const Clues& clues);

/// Adds the values of the JSON object at `data` if it is a Kubernetes Secret's, and returns its
/// end.
Cursor add_secret_data_in_json(Search& search, const Rule& rule, Cursor data);

}  // namespace jevcore::secrets
