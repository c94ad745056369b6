#pragma once

#include "base/json.hpp"
#include "io/os.hpp"

#include <optional>
#include <string_view>

namespace jevcore::gates {

/// Recognises the never-read files among the paths that a tool call or its result names.
struct PrivateFiles {
  /// Where relative paths start.
  io::Path folder;
  /// What `~` stands for.
  io::Path home;
  std::optional<io::Path> env_file;

  /// By its own name, or by where its links lead. The file need not exist yet.
  bool contains(std::string_view path) const;
};

/// Whether a search or a fetch was pointed at a never-read file, or its result names one as the
/// source of some line. It errs toward yes, which only leaves the result unjudged.
bool draws_on_private_file(const Json& arguments, const Json& result, const PrivateFiles& files);

}  // namespace jevcore::gates
