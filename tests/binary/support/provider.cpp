#include "binary/support/provider.hpp"

#include "binary/support/sockets.hpp"

#include <poll.h>

#include <set>

namespace blackbox {

Provider::Provider(Script script, const std::optional<Identity>& tls)
    : script_(std::move(script)),
      server_(tls ? std::make_unique<httplib::SSLServer>(tls->certificate.c_str(), tls->key.c_str())
                  : std::make_unique<httplib::Server>()) {
  // Each open connection takes a thread.
  server_->new_task_queue = [] { return new httplib::ThreadPool(40); };
  server_->set_keep_alive_max_count(1'000'000);
  server_->set_keep_alive_timeout(60);
  server_->set_tcp_nodelay(true);
  const auto handler = [this](const auto& request, auto& response) { serve(request, response); };
  server_->Post(".*", handler);
  server_->Get(".*", handler);

  int listener = -1;
  server_->set_socket_options([&listener](int socket) { listener = socket; });
  port_ = checked(server_->bind_to_any_port("127.0.0.1"), "bind");
  // The library's backlog of 5 would delay a burst of connections by a second.
  checked(listen(listener, SOMAXCONN), "listen");
  url_ = (tls ? "https://" : "http://") + loopback(port_);

  thread_ = std::thread([this] { server_->listen_after_bind(); });
  while (!server_->is_running()) {
    std::this_thread::sleep_for(1ms);
  }
}

Provider::~Provider() {
  stopping_ = true;
  server_->stop();
  thread_.join();
}

Env Provider::env(const Env& more) const {
  return live_route(url_) + more;
}

std::vector<Request> Provider::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

size_t Provider::count() const {
  const std::scoped_lock lock(mutex_);
  return requests_.size();
}

std::string Provider::received() const {
  std::string bodies;
  for (const Request& request : requests()) {
    bodies += request.body;
  }
  return bodies;
}

size_t Provider::connections() const {
  std::set<int> ports;
  for (const Request& request : requests()) {
    ports.insert(request.connection);
  }
  return ports.size();
}

Request Provider::record(const httplib::Request& incoming) {
  const std::scoped_lock lock(mutex_);
  return requests_.emplace_back(
      Request{.number = requests_.size(),
              .path = incoming.path,
              .headers = {incoming.headers.begin(), incoming.headers.end()},
              .authorization = incoming.get_header_value("Authorization"),
              .body = incoming.body,
              .connection = incoming.remote_port,
              .arrived = Clock::now()});
}

void Provider::serve(const httplib::Request& incoming, httplib::Response& response) {
  const Reply reply = script_(record(incoming));
  response.status = reply.status;
  response.headers.insert(reply.headers.begin(), reply.headers.end());
  switch (reply.delivery) {
  case Delivery::held:
    hold(accepted_socket(port_, incoming.remote_port));
    [[fallthrough]];
  case Delivery::whole:
    response.set_content(reply.body, reply.content_type);
    break;
  case Delivery::reset:
    reset_connection(accepted_socket(port_, incoming.remote_port));
    break;
  case Delivery::cut:
    response.set_content_provider(reply.body.size(), reply.content_type,
                                  [body = reply.body](size_t, size_t, httplib::DataSink& sink) {
                                    sink.write(body.data(), body.size() / 2);
                                    return false;
                                  });
    break;
  case Delivery::trickle:
    send_without_end(response, 1, 20ms);
    break;
  case Delivery::flood:
    send_without_end(response, 1 << 16, 0ms);
    break;
  }
}

void Provider::hold(int socket) {
  pollfd hang_up{socket, POLLRDHUP};
  while (!released_ && !stopping_) {
    if (socket < 0 || poll(&hang_up, 1, 10) > 0) {
      ++abandoned_;
      return;
    }
  }
}

void Provider::send_without_end(httplib::Response& response, size_t chunk, Clock::duration pause) {
  response.set_chunked_content_provider(
      "application/json",
      [this, pause, spaces = std::string(chunk, ' ')](size_t, httplib::DataSink& sink) {
        std::this_thread::sleep_for(pause);
        return !stopping_ && sink.write(spaces.data(), spaces.size());
      },
      [this](bool) { ++abandoned_; });
}

Env live_route(const std::string& url) {
  return {
      {"JEV_PROVIDER", "live"}, {"TYPESAFE_API_KEY", typesafe_key()}, {"TYPESAFE_BASE_URL", url}};
}

}  // namespace blackbox
