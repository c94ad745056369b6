#pragma once

#include "secrets/scanner.hpp"

#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// Follows a private key through texts that come one after another, as the lines of a log do when
/// they are candidates, items or the elements of an array. No single line of it looks like a
/// secret.
class OpenKey {
public:
  /// The parts of the next text that continue a key begun in an earlier one.
  std::vector<Hit> follow(std::string_view text);

private:
  bool continues_with(std::string_view word, bool ends_text) const;

  /// Texts without a line of the key that may yet pass before it counts as ended; 0 if none is
  /// open.
  int lines_left_ = 0;
  bool has_body_ = false;
  /// OpenVPN writes its static keys in hexadecimal.
  bool is_hex_ = false;
};

}  // namespace jevcore::secrets
