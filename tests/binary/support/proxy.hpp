#pragma once

#include "binary/support/sockets.hpp"

#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace blackbox {

// A CONNECT proxy that leads `provider.test:443`, a name reserved for tests, to a port on
// 127.0.0.1. It refuses every other target.
class Proxy {
public:
  // With `credentials` (base64, as in Basic authentication), it refuses clients that lack them.
  explicit Proxy(int provider_port, std::string credentials = "");
  Proxy(const Proxy&) = delete;
  Proxy& operator=(const Proxy&) = delete;
  ~Proxy();

  std::string address() const { return loopback(listener_.port); }
  // The request line and headers that each connection opened with.
  std::vector<std::string> requests() const;
  // The tunnels that are open now stay open, but pass nothing on.
  void silence_open_tunnels() { ++era_; }

private:
  void accept_clients();
  void serve(int client);
  void relay(int client, int provider) const;

  int provider_port_;
  std::string credentials_;
  BoundPort listener_;
  std::atomic<int> era_ = 0;
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  std::jthread thread_;
};

}  // namespace blackbox
