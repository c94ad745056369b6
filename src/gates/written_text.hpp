#pragma once

#include "base/windowing.hpp"

#include <string_view>
#include <vector>

namespace jevcore::gates {

/// Whether every shell would read the text as plain words and nothing more.
bool is_plain(std::string_view text);

/// The text of each `cat > FILE <<'END'`, which is an edit by other means. One counts only if all
/// before it is plain, so that it cannot stand inside a quote, and if no shell is given it to run.
std::vector<Span> texts_written_by(std::string_view script);

}  // namespace jevcore::gates
