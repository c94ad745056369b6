#include "io/url.hpp"

#include "base/text.hpp"

#include <curl/curl.h>

#include <algorithm>
#include <memory>

namespace jevcore::io {

bool Url::is_loopback() const {
  return host == "localhost" || host == "[::1]" || parse_ipv4(host).value_or(0) >> 24U == 127;
}

std::optional<std::uint32_t> parse_ipv4(std::string_view text) {
  const auto parts = split(text, ".");
  if (parts.size() != 4 || std::ranges::count(text, '.') != 3) {
    return std::nullopt;
  }
  std::uint32_t address = 0;
  for (const auto part : parts) {
    const std::uint64_t octet = parse_whole_number(part).value_or(256);
    if (octet > 255 || (part.size() > 1 && part.starts_with('0'))) {
      return std::nullopt;
    }
    address = (address << 8U) | static_cast<std::uint32_t>(octet);
  }
  return address;
}

std::optional<Url> parse_url(const std::string& text) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  if (curl_url_set(url.get(), CURLUPART_URL, text.c_str(), CURLU_NON_SUPPORT_SCHEME) != CURLUE_OK) {
    return std::nullopt;
  }
  const auto part = [&](CURLUPart which) {
    char* value = nullptr;
    curl_url_get(url.get(), which, &value, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owned(value, curl_free);
    return value == nullptr ? std::string() : std::string(value);
  };
  return Url{.scheme = ascii_lower(part(CURLUPART_SCHEME)),
             .host = ascii_lower(part(CURLUPART_HOST)),
             .port = part(CURLUPART_PORT),
             .path = part(CURLUPART_PATH),
             .has_credentials = !part(CURLUPART_USER).empty() || !part(CURLUPART_PASSWORD).empty(),
             .has_query_or_fragment = text.find_first_of("?#") != std::string::npos};
}

}  // namespace jevcore::io
