#include "binary/support/proxy.hpp"

#include "binary/support/child.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

namespace blackbox {
namespace {

void send_text(int socket, std::string_view text) {
  send(socket, text.data(), text.size(), MSG_NOSIGNAL);
}

}  // namespace

Proxy::Proxy(int provider_port, std::string credentials)
    : provider_port_(provider_port), credentials_(std::move(credentials)) {
  checked(listen(listener_.socket, SOMAXCONN), "listen");
  thread_ = std::jthread([this] { accept_clients(); });
}

Proxy::~Proxy() {
  shutdown(listener_.socket, SHUT_RDWR);
}

std::vector<std::string> Proxy::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void Proxy::accept_clients() {
  std::vector<std::jthread> tunnels;
  for (int client = 0; (client = accept(listener_.socket, nullptr, nullptr)) >= 0;) {
    tunnels.emplace_back([this, client] {
      serve(client);
      close(client);
    });
  }
}

void Proxy::serve(int client) {
  std::string request;
  for (char c = 0; !request.ends_with("\r\n\r\n") && read(client, &c, 1) == 1;) {
    request += c;
  }
  {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request);
  }
  if (!request.starts_with("CONNECT provider.test:443 ")) {
    send_text(client, "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
  } else if (!request.contains(credentials_)) {
    send_text(client,
              "HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic\r\n"
              "Connection: close\r\nContent-Length: 0\r\n\r\n");
  } else {
    const int provider = connect_to(provider_port_);
    send_text(client, "HTTP/1.1 200 Connection established\r\n\r\n");
    relay(client, provider);
    close(provider);
  }
}

void Proxy::relay(int client, int provider) const {
  const int opened = era_;
  std::array<pollfd, 2> ends{{{client, POLLIN}, {provider, POLLIN}}};
  std::array<char, 16384> buffer;
  while (poll(ends.data(), ends.size(), -1) > 0) {
    const bool outward = ends[0].revents != 0;
    const ssize_t size = read(outward ? client : provider, buffer.data(), buffer.size());
    if (size <= 0) {
      return;
    }
    if (opened == era_) {
      send_text(outward ? provider : client, {buffer.data(), static_cast<size_t>(size)});
    }
  }
}

}  // namespace blackbox
