#pragma once

#include "secrets/decision/clues.hpp"
#include "secrets/decision/secrecy.hpp"
#include "secrets/text/cursor.hpp"

#include <string_view>

namespace jevcore::secrets {

/// The name of a variable, field, header or flag, as it stands in a text.
struct Label {
  std::string_view name;
  Cursor begin;
  Cursor end;
  /// Past the quotes and brackets that close the name.
  Cursor closed;
  /// Past the blanks after those.
  Cursor next;
  Secrecy secrecy = Secrecy::none;
  bool quoted = false;
  bool flag = false;
  /// In a script such as Chinese, where no space ends a word.
  bool unspaced = false;

  Clues clues(Place place) const { return {name, secrecy, place}; }
  bool is_member() const { return name.contains("self.") || name.contains("this."); }
  /// Whether only indentation, a list's dash or a word such as `export` stands before the name.
  bool starts_line() const;
};

/// Past what a form's title may have after its name: "Pwd.", "Password #2 (temporary)*".
Cursor past_title(Cursor at);

/// The whole name around `trigger`, of which the table of languages says `listed`.
Label read_label(Excerpt trigger, Secrecy listed);

}  // namespace jevcore::secrets
