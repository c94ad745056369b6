#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace jevcore::io {

struct Url {
  std::string scheme;
  /// In lower case; an IPv6 address keeps its brackets.
  std::string host;
  /// Empty unless it was written.
  std::string port;
  std::string path;
  bool has_credentials = false;
  bool has_query_or_fragment = false;

  std::string authority() const { return port.empty() ? host : host + ":" + port; }
  bool is_loopback() const;
};

/// Four plain numbers, which is how libcurl rewrites every other spelling of an address.
std::optional<std::uint32_t> parse_ipv4(std::string_view text);

/// Read by libcurl, so that what is checked is what it would connect to.
std::optional<Url> parse_url(const std::string& text);

}  // namespace jevcore::io
