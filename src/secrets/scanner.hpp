#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// The bytes [begin, end) of a text hold a secret that `rule` recognised.
struct Hit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view rule;
};

/// Every secret in UTF-8 `text`: in order, disjoint, and on character boundaries. Empty-handed only
/// if the matcher itself failed, in which case the text must not be sent. Safe from any thread.
std::optional<std::vector<Hit>> scan(std::string_view text);

/// Whether the value under a field, header, variable or flag of this name is a secret.
bool is_secret_name(std::string_view name);

}  // namespace jevcore::secrets
