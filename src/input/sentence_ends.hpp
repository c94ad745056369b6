#pragma once

#include <cstddef>
#include <string_view>

namespace jevcore::input {

/// Where a sentence ends whose last mark would be at `at`, past any closing quotes; or 0. In doubt
/// none does, since half a sentence may be supported where the whole is false.
std::size_t sentence_end_at(std::string_view text, std::size_t at);

}  // namespace jevcore::input
