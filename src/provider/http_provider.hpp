#pragma once

#include "base/http.hpp"
#include "base/log.hpp"
#include "provider/exchange.hpp"
#include "provider/route.hpp"

#include <deque>
#include <map>
#include <unordered_map>

namespace jevcore::provider {

/// Any real route. It writes each request in the route's protocol, and sends the messages in order.
class HttpProvider final : public Provider {
public:
  /// `connections` bounds the messages in flight.
  HttpProvider(Endpoint endpoint, std::size_t connections, HttpClient& http, const Log& log);

  void start(TransferId id, const egress::Request& request) override;
  Sent abort(TransferId id) override;
  std::vector<Outcome> collect() override;
  bool has_progressed() const override { return has_progressed_; }

private:
  struct Transfer {
    TransferId attempt;
    std::size_t message;
    Time started;
  };

  void learn_protocol(const HttpResponse& response, std::vector<Outcome>& ended);
  void enqueue(TransferId id, Exchange& exchange);
  void send_queued();
  void receive(const HttpResponse& response, std::vector<Outcome>& ended);
  void count_sent(TransferId id, const Transfer& transfer, std::size_t sends, std::string_view how);
  void save_for_retry(Exchange& exchange);

  Endpoint endpoint_;
  /// Null until a chat server has said whether it is Ollama.
  const Codec* codec_;
  std::optional<TransferId> version_query_;
  std::size_t connections_;
  HttpClient* http_;
  const Log* log_;
  std::map<TransferId, Exchange> exchanges_;
  std::deque<Transfer> queue_;
  std::map<TransferId, Transfer> transfers_;
  TransferId last_transfer_ = 0;
  bool has_progressed_ = false;
  /// By body, the replies that came before their attempt failed. Otherwise a request of many
  /// messages might never get past a rate limit.
  std::unordered_map<std::string, Reply> saved_;
  Time saved_until_;
};

}  // namespace jevcore::provider
