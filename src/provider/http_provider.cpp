#include "provider/http_provider.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "provider/response.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::provider {

HttpProvider::HttpProvider(Endpoint endpoint, std::size_t connections, HttpClient& http,
                           const Log& log)
    : endpoint_(std::move(endpoint)),
      codec_(endpoint_.route.codec == &chat_codec ? nullptr : endpoint_.route.codec),
      connections_(connections),
      http_(&http),
      log_(&log) {}

void HttpProvider::start(TransferId id, const egress::Request& request) {
  Exchange& exchange = exchanges_.emplace(id, Exchange{request}).first->second;
  if (codec_ != nullptr) {
    enqueue(id, exchange);
    send_queued();
  } else if (!version_query_) {
    version_query_ = ++last_transfer_;
    http_->send(last_transfer_, {.url = endpoint_.root_url() + "/api/version"});
  }
}

/// Only a definite reply rules Ollama out, since its other endpoint would cut prompts.
void HttpProvider::learn_protocol(const HttpResponse& response, std::vector<Outcome>& ended) {
  version_query_.reset();
  const Failure failure = failure_in(response, endpoint_, chat_codec);
  if (response.fault != HttpFault::none || (failure.may_pass() && response.status != 500)) {
    for (const auto& [id, exchange] : std::exchange(exchanges_, {})) {
      ended.push_back({id, {}, std::unexpected(failure)});
    }
    return;
  }
  const Json body = parse_json(response.body).value_or(nullptr);
  codec_ =
      response.status == 200 && !text_member(body, "version").empty() ? &ollama_codec : &chat_codec;
  for (auto& [id, exchange] : exchanges_) {
    enqueue(id, exchange);
  }
}

void HttpProvider::enqueue(TransferId id, Exchange& exchange) {
  if (!saved_.empty() && Clock::now() > saved_until_) {
    saved_.clear();
  }
  exchange.messages = codec_->encode(endpoint_, exchange.request);
  exchange.replies.resize(exchange.messages.size());
  for (std::size_t i = 0; i < exchange.messages.size(); ++i) {
    // At least one message goes, since only a response ends an exchange.
    const bool may_be_saved =
        !saved_.empty() && (exchange.open > 0 || i + 1 < exchange.messages.size());
    if (const auto saved = may_be_saved ? saved_.find(exchange.messages[i].body) : saved_.end();
        saved != saved_.end()) {
      exchange.replies[i] = std::move(saved_.extract(saved).mapped());
    } else {
      queue_.push_back({id, i});
      ++exchange.open;
    }
  }
}

void HttpProvider::send_queued() {
  for (; !queue_.empty() && transfers_.size() < connections_; queue_.pop_front()) {
    Transfer& transfer = transfers_.emplace(++last_transfer_, queue_.front()).first->second;
    transfer.started = Clock::now();
    const std::string& body = exchanges_.at(transfer.attempt).messages[transfer.message].body;
    if (log_->shows(LogLevel::debug)) {
      log_->always(fmt::format("request {} body: {}", last_transfer_, body));
    }
    http_->send(last_transfer_, {codec_->url(endpoint_), body});
  }
}

Sent HttpProvider::abort(TransferId id) {
  std::erase_if(queue_, [id](const Transfer& transfer) { return transfer.attempt == id; });
  std::erase_if(transfers_, [&](const auto& entry) {
    if (entry.second.attempt == id) {
      count_sent(entry.first, entry.second, http_->abort(entry.first), "closed early");
    }
    return entry.second.attempt == id;
  });
  auto entry = exchanges_.extract(id);
  if (!entry) {
    return {};
  }
  if (version_query_ && exchanges_.empty()) {
    http_->abort(*version_query_);
    version_query_.reset();
  }
  save_for_retry(entry.mapped());
  send_queued();
  return entry.mapped().sent;
}

std::vector<Outcome> HttpProvider::collect() {
  has_progressed_ = false;
  std::vector<Outcome> ended;
  for (const HttpResponse& response : http_->collect()) {
    if (response.id == version_query_) {
      learn_protocol(response, ended);
    } else {
      receive(response, ended);
    }
  }
  send_queued();
  return ended;
}

void HttpProvider::receive(const HttpResponse& response, std::vector<Outcome>& ended) {
  const Transfer transfer = transfers_.extract(response.id).mapped();
  Exchange& exchange = exchanges_.at(transfer.attempt);
  auto reply = decode_response(response, endpoint_, *codec_, exchange.messages[transfer.message]);
  if (log_->shows(LogLevel::debug)) {
    log_->always(fmt::format(
        "request {} reply: {}", response.id,
        reply ? egress::quotable(response.body, endpoint_.known_keys, 4000) : reply.error().cause));
  }
  count_sent(response.id, transfer, response.sends,
             response.fault == HttpFault::none ? fmt::format("HTTP {}", response.status)
                                               : "network fault");
  --exchange.open;
  if (reply) {
    exchange.replies[transfer.message] = std::move(*reply);
    has_progressed_ = has_progressed_ || exchange.open > 0;
  } else if (!exchange.failure) {
    exchange.failure = std::move(reply.error());
    exchange.open -=
        std::erase_if(queue_, [&](const Transfer& one) { return one.attempt == transfer.attempt; });
  }
  if (exchange.open == 0) {
    if (exchange.failure && exchange.failure->may_pass()) {
      save_for_retry(exchange);
    }
    ended.push_back({transfer.attempt, exchange.sent, exchange.result()});
    exchanges_.erase(transfer.attempt);
  }
}

void HttpProvider::count_sent(TransferId id, const Transfer& transfer, std::size_t sends,
                              std::string_view how) {
  Exchange& exchange = exchanges_.at(transfer.attempt);
  const std::string& body = exchange.messages[transfer.message].body;
  exchange.sent.requests += sends;
  exchange.sent.bytes += sends * body.size();
  exchange.sent.characters += count_characters(body);
  if (log_->shows(LogLevel::info)) {
    const auto took = std::chrono::duration_cast<Millis>(Clock::now() - transfer.started);
    log_->always(fmt::format("request {}: {} bytes sent, {}, {} ms", id, sends * body.size(), how,
                             took.count()));
  }
}

void HttpProvider::save_for_retry(Exchange& exchange) {
  constexpr std::size_t most_saved = 1024;
  for (std::size_t i = 0; i < exchange.replies.size() && saved_.size() < most_saved; ++i) {
    if (auto reply = std::exchange(exchange.replies[i], std::nullopt)) {
      saved_.insert_or_assign(exchange.messages[i].body, std::move(*reply));
      saved_until_ = Clock::now() + std::chrono::minutes(2);
    }
  }
}

}  // namespace jevcore::provider
