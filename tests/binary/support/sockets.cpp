#include "binary/support/sockets.hpp"

#include "binary/support/child.hpp"

#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#include <bit>

namespace blackbox {
namespace {

sockaddr address_of(int port) {
  return std::bit_cast<sockaddr>(sockaddr_in{.sin_family = AF_INET,
                                             .sin_port = htons(static_cast<uint16_t>(port)),
                                             .sin_addr = {htonl(INADDR_LOOPBACK)}});
}

int port_of(int socket, decltype(getsockname) get_name) {
  sockaddr address{};
  socklen_t size = sizeof address;
  return get_name(socket, &address, &size) == 0
             ? ntohs(std::bit_cast<sockaddr_in>(address).sin_port)
             : -1;
}

}  // namespace

std::string loopback(int port) {
  return "127.0.0.1:" + std::to_string(port);
}

BoundPort::BoundPort() : socket(checked(::socket(AF_INET, SOCK_STREAM, 0), "socket")) {
  // Lets nghttpx listen on a port that is still reserved here.
  const int on = 1;
  checked(setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), "setsockopt");
  const sockaddr address = address_of(0);
  checked(bind(socket, &address, sizeof address), "bind");
  port = port_of(socket, getsockname);
}

BoundPort::~BoundPort() {
  close(socket);
}

int connect_to(int port) {
  const int client = checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
  const sockaddr address = address_of(port);
  checked(connect(client, &address, sizeof address), "connect");
  return client;
}

int accepted_socket(int own_port, int peer_port) {
  for (int socket = 0; socket < FD_SETSIZE; ++socket) {
    if (port_of(socket, getpeername) == peer_port && port_of(socket, getsockname) == own_port) {
      return socket;
    }
  }
  return -1;
}

void reset_connection(int socket) {
  const sockaddr nowhere{.sa_family = AF_UNSPEC};
  std::ignore = connect(socket, &nowhere, sizeof nowhere);
}

}  // namespace blackbox
