// The raw socket work that cpp-httplib does not offer. Everything is on 127.0.0.1.
#pragma once

#include <string>

namespace blackbox {

std::string loopback(int port);

// Owns a free port. Until something listens on `socket`, connections to it are refused.
struct BoundPort {
  BoundPort();
  BoundPort(const BoundPort&) = delete;
  BoundPort& operator=(const BoundPort&) = delete;
  ~BoundPort();

  int socket;
  int port;
};

int connect_to(int port);

// This process's end of the connection between two ports, or -1 if it is gone.
int accepted_socket(int own_port, int peer_port);

// Sends a TCP reset, and leaves the descriptor for its owner to close.
void reset_connection(int socket);

}  // namespace blackbox
