#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// Texts that, repeated, keep rules starting and never finishing: every trigger before several
/// kinds of separator, and every example, whole and cut short.
std::vector<std::string> hostile_units();

/// `unit`, repeated to at least `size` bytes.
std::string repeated(std::string_view unit, std::size_t size);

}  // namespace jevcore::secrets
