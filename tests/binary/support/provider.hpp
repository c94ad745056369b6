#pragma once

#include "binary/support/certificates.hpp"
#include "binary/support/replies.hpp"

#include <httplib.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace blackbox {

// A System One server on 127.0.0.1 that follows a script and records what it is sent.
class Provider {
public:
  explicit Provider(Script script = judged, const std::optional<Identity>& tls = std::nullopt);
  Provider(const Provider&) = delete;
  Provider& operator=(const Provider&) = delete;
  ~Provider();

  int port() const { return port_; }
  std::string url() const { return url_; }
  // Settings that send the `live` route here, and then `more`.
  Env env(const Env& more = {}) const;

  std::vector<Request> requests() const;
  size_t count() const;
  // Every request's body, joined.
  std::string received() const;
  size_t connections() const;

  // Lets held replies go, now and from now on.
  void release() { released_ = true; }
  // Held and endless replies that the client hung up on.
  size_t abandoned() const { return abandoned_; }

private:
  void serve(const httplib::Request& incoming, httplib::Response& response);
  Request record(const httplib::Request& incoming);
  void hold(int socket);
  void send_without_end(httplib::Response& response, size_t chunk, Clock::duration pause);

  Script script_;
  std::unique_ptr<httplib::Server> server_;
  int port_ = 0;
  std::string url_;
  std::atomic<bool> released_ = false;
  std::atomic<bool> stopping_ = false;
  std::atomic<size_t> abandoned_ = 0;
  mutable std::mutex mutex_;
  std::vector<Request> requests_;
  std::thread thread_;
};

// Settings that send the `live` route to `url`.
Env live_route(const std::string& url);

}  // namespace blackbox
