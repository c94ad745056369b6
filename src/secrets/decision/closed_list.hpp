#pragma once

#include "secrets/text/cursor.hpp"

#include <string_view>

namespace jevcore::secrets {

/// Whether `value` is one of the few things that may be sent from under a password's `name`: no
/// value, an outcome, a small count, a version, a mask or a reference. People choose sentences,
/// paths and dates as passwords, so nothing that only looks harmless belongs here.
bool is_on_closed_list(std::string_view value, std::string_view name);

/// Whether unquoted `value` is code that fetches the password called `name`, from a listed source
/// or with a listed verb: `os.environ["X"]`, `args.password`, `readPassword()`.
bool is_lookup(std::string_view value, std::string_view name);

/// Past the closing mark of a template or a placeholder that opens at `at`, if one does.
Cursor past_enclosure(Cursor at);

}  // namespace jevcore::secrets
