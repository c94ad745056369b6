#pragma once

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "settings/config.hpp"

#include <algorithm>
#include <filesystem>
#include <type_traits>

/// What the jobs that read files have in common.
namespace jevcore::run {

/// The most text that one call keeps in memory: all that its requests could carry, and at least
/// enough for several calls that read on.
inline std::size_t most_bytes_held(const settings::Config& config, egress::Feature feature) {
  const egress::Limits& limits = config.rules.limits;
  return std::max(64 * mebibyte, limits.requests_per_call * limits.caps(feature).state);
}

/// Puts the name of a command's file before a reason.
inline Error about_file(const std::string& path, const Error& reason) {
  return {fmt::format("cannot use {}: {}",
                      path == "-" ? "standard input" : egress::quotable(path, {}, 4096),
                      reason.message)};
}

/// Calls `read`, and makes its error fit to show: a key may have been typed in place of a path.
template <class Read>
std::invoke_result_t<Read> reading_files(const settings::Config& config, Read read) {
  constexpr std::size_t longest_error = 5000;
  try {
    auto result = read();
    if (!result) {
      return fail("{}",
                  egress::quotable(result.error().message, config.rules.known_keys, longest_error));
    }
    return result;
  } catch (const std::filesystem::filesystem_error& error) {
    return fail("cannot read the files: {}", error.code().message());
  }
}

}  // namespace jevcore::run
