#pragma once

#include "egress/features.hpp"

#include <span>
#include <string>
#include <vector>

namespace jevcore::egress {

enum class Reach { off, local, on };

struct Destination {
  std::string provider;
  std::string endpoint;
  std::string model;
  std::string proxy_host;
  Reach reach = Reach::off;
  /// The file in which answers are kept, if any.
  std::string store;
  /// The command judges a list of any length, to which the request limit does not apply.
  bool takes_list = false;
  /// Each question is put to a chat model on its own.
  bool is_chat = false;
};

/// What a process that runs the features `running` can send, and where, a line at a time.
std::vector<std::string> report(const Destination& destination, const Limits& limits,
                                std::span<const Feature> running,
                                std::span<const std::string> file_roots);

}  // namespace jevcore::egress
