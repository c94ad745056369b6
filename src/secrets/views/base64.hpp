#pragma once

#include "secrets/text/cursor.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace jevcore::secrets {

/// Decodes either alphabet of base64, passing over line breaks and other foreign characters.
std::string decode_base64(std::string_view encoded);

/// Whether `bytes` are ASCII that can be printed.
bool is_printable(std::string_view bytes);

/// Visits each run of base64 that encodes text, with that text, and each long run that does
/// not, such as a picture. A run may be wrapped over lines.
void for_each_encoded_text(
    std::string_view text, const std::function<void(Excerpt, std::string_view)>& visit,
    const std::function<void(Excerpt)>& visit_binary = [](Excerpt) {});

}  // namespace jevcore::secrets
