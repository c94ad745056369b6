#pragma once

#include "binary/support/certificates.hpp"
#include "binary/support/child.hpp"
#include "binary/support/folder.hpp"
#include "binary/support/sockets.hpp"

#include <set>
#include <string>

namespace blackbox {

// nghttpx, speaking HTTP/2 over TLS in front of a provider.
class Http2Front {
public:
  Http2Front(int provider_port, const Identity& identity);

  int port() const { return port_.port; }
  // Once that many requests have ended: the protocol and client port of each connection used.
  std::set<std::string> connections_after(size_t requests);

private:
  Folder folder_;
  BoundPort port_;
  Child process_;
};

}  // namespace blackbox
