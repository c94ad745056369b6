#pragma once

#include "base/json.hpp"

#include <vector>

namespace jevcore::tools {

/// Divides a result into objects of at most `room` bytes, and loses nothing. Each has the short
/// fields whole, and the next run of each long list, map or text. A row that is too long alone is
/// divided in the same way. A part is longer only if it holds a name or a number that is.
std::vector<Json> divide_record(Json record, std::size_t room);

}  // namespace jevcore::tools
