#pragma once

#include "secrets/decision/clues.hpp"

#include <string_view>

namespace jevcore::secrets {

/// Whether `value` is nothing that a generator of tokens or keys would make: what the closed list
/// holds, a time, the name of a test or a file, or a sentence. A labelled password gets no such
/// benefit of the doubt.
bool is_harmless(std::string_view value, const Clues& clues);

bool has_file_extension(std::string_view path);

}  // namespace jevcore::secrets
