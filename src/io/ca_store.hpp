#pragma once

#include <string>

namespace jevcore::io {

struct CaStore {
  std::string file;
  std::string folder;

  bool empty() const { return file.empty() && folder.empty(); }
};

/// Where this machine keeps its trusted certificates. A path compiled into libcurl would be the
/// build machine's. Empty on Windows, whose own store needs no path.
CaStore find_system_ca_store();

}  // namespace jevcore::io
