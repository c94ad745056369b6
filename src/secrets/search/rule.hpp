#pragma once

#include "secrets/text/cursor.hpp"

#include <string_view>

namespace jevcore::secrets {

class Search;
struct Label;
struct Rule;

/// What a finder returns if it has read nothing that is worth skipping.
inline constexpr Cursor nothing_read;

/// Looks for `rule`'s secrets around `trigger`, and returns how far it has read: the rule is not
/// tried again before there. So that time stays linear, it may read only a bounded way past that.
using Finder = Cursor (*)(Search& search, const Rule& rule, Excerpt trigger);

/// Looks for a secret after a secret's name, under the same terms. If it reads anything, no later
/// rule is tried on that name.
using LabelFinder = Cursor (*)(Search& search, const Rule& rule, const Label& label);

/// The usual finder: the trigger, and what `pattern` matches straight after it, are a token.
Cursor find_token(Search& search, const Rule& rule, Excerpt trigger);

struct Rule {
  std::string_view name;
  /// The service or the setting, as the manual lists it.
  std::string_view covers;
  /// Texts at which the rule is worth trying, parted by `|`, each of three bytes or more. Case
  /// matters to tokens only.
  std::string_view triggers;
  /// PCRE2, on bytes. An unbounded repeat is possessive, and the match cannot fail after it.
  std::string_view pattern;
  /// Recipes, which tests/secrets/recipe.hpp expands. `«»` marks the secret if it is not the whole.
  std::string_view hit;
  std::string_view near_miss;
  Finder find = find_token;
  /// Set instead of triggers, for a rule that every secret's name triggers.
  LabelFinder find_after_label = nullptr;
  /// Other names may stand between the name and its value, so the other rules still look at them.
  bool passes_over_text = false;
};

}  // namespace jevcore::secrets
