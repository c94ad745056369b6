#include "io/curl_client.hpp"

#include "io/ca_store.hpp"
#include "io/os.hpp"

#include <curl/curl.h>
#ifdef __linux__
#include <netinet/in.h>
#include <netinet/tcp.h>
#endif

#include <algorithm>
#include <array>
#include <ctime>
#include <new>
#include <utility>

namespace jevcore::io {
namespace {

HttpFault fault_of(CURLcode code) {
  switch (code) {
  case CURLE_OK:
    return HttpFault::none;
  case CURLE_COULDNT_RESOLVE_PROXY:
  case CURLE_COULDNT_RESOLVE_HOST:
  case CURLE_COULDNT_CONNECT:
    return HttpFault::unreachable;
  case CURLE_OPERATION_TIMEDOUT:
    return HttpFault::timed_out;
  case CURLE_PEER_FAILED_VERIFICATION:
    return HttpFault::certificate;
  case CURLE_SSL_CACERT_BADFILE:
    return HttpFault::ca_store;
  case CURLE_FILESIZE_EXCEEDED:
    return HttpFault::oversized;
  default:
    return HttpFault::broken;
  }
}

const char* or_null(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}

constexpr int network_timeout_ms = 10'000;

/// A reply may take as long as the timeout allows, but a connection that the network has dropped,
/// as when a laptop wakes elsewhere, should fail in time for a retry.
int give_up_unacknowledged(void* /*context*/, [[maybe_unused]] curl_socket_t socket,
                           curlsocktype /*purpose*/) {
#ifdef TCP_USER_TIMEOUT
  setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &network_timeout_ms, sizeof network_timeout_ms);
#endif
  return CURL_SOCKOPT_OK;
}

/// Its connections close when its last owner lets go.
using ConnectionPool = std::shared_ptr<CURLSH>;

ConnectionPool new_connection_pool() {
  ConnectionPool pool(curl_share_init(), curl_share_cleanup);
  if (!pool) {
    throw std::bad_alloc();
  }
  curl_share_setopt(pool.get(), CURLSHOPT_SHARE, CURL_LOCK_DATA_CONNECT);
  return pool;
}

}  // namespace

struct CurlClient::Session {
  CURLM* multi = nullptr;
  curl_slist* headers = nullptr;
  ConnectionPool pool;
  CaStore ca;
  bool secure;

  explicit Session(const HttpTarget& target)
      : ca{target.ca_file, target.ca_folder}, secure(target.is_secure) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) {
      multi = curl_multi_init();
    }
    if (multi == nullptr) {
      throw std::bad_alloc();
    }
    pool = new_connection_pool();
    curl_multi_setopt(multi, CURLMOPT_MAXCONNECTS, static_cast<long>(target.connections));
    // Waiting for "100 Continue" would add a round trip to each large request.
    headers = curl_slist_append(nullptr, "Expect:");
    for (const std::string& header : target.headers) {
      headers = curl_slist_append(headers, header.c_str());
    }
    if (secure && ca.empty()) {
      ca = find_system_ca_store();
    }
  }

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  ~Session() {
    curl_multi_cleanup(multi);
    curl_slist_free_all(headers);
  }
};

struct CurlClient::Transfer {
  ConnectionPool pool;
  CURL* easy = curl_easy_init();
  std::string request;

  HttpResponse response;
  std::array<char, CURL_ERROR_SIZE> error{};

  Transfer(const HttpTarget& target, const Session& session) : pool(session.pool) {
    if (easy == nullptr) {
      throw std::bad_alloc();
    }
    curl_easy_setopt(easy, CURLOPT_SHARE, pool.get());

    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, session.headers);
    // Set even when empty, or libcurl would read the proxy variables behind the report's back.
    curl_easy_setopt(easy, CURLOPT_PROXY, target.proxy.c_str());
    curl_easy_setopt(easy, CURLOPT_NOPROXY, "");
    if (!session.ca.empty()) {
      curl_easy_setopt(easy, CURLOPT_CAINFO, or_null(session.ca.file));
      curl_easy_setopt(easy, CURLOPT_CAPATH, or_null(session.ca.folder));
      curl_easy_setopt(easy, CURLOPT_PROXY_CAINFO, or_null(session.ca.file));
      curl_easy_setopt(easy, CURLOPT_PROXY_CAPATH, or_null(session.ca.folder));
    } else if (on_windows) {
      curl_easy_setopt(easy, CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_NATIVE_CA});
      curl_easy_setopt(easy, CURLOPT_PROXY_SSL_OPTIONS, long{CURLSSLOPT_NATIVE_CA});
    }
    // Wait to learn whether the first connection speaks HTTP/2 before opening more.
    curl_easy_setopt(easy, CURLOPT_PIPEWAIT, static_cast<long>(session.secure));
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, long{network_timeout_ms});
    if (session.secure) {
      curl_easy_setopt(easy, CURLOPT_SOCKOPTFUNCTION, &give_up_unacknowledged);
    }
    // Otherwise closing a transfer blocks until its name lookup returns.
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_MAXFILESIZE, static_cast<long>(max_reply_bytes));
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, error.data());
    curl_easy_setopt(easy, CURLOPT_PRIVATE, this);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, &Transfer::on_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &response);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, &Transfer::on_send);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, &response);
  }

  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() { curl_easy_cleanup(easy); }

  static std::size_t on_body(char* bytes, std::size_t /*one*/, std::size_t size,
                             void* context) noexcept {
    auto& response = *static_cast<HttpResponse*>(context);
    if (response.body.size() + size > max_reply_bytes) {
      response.fault = HttpFault::oversized;
      return 0;
    }
    try {
      response.body.append(bytes, size);
      return size;
    } catch (const std::bad_alloc&) {
      // An exception must not pass through libcurl. This fails the one transfer instead.
      return 0;
    }
  }

  static int on_send(void* context, char* /*peer*/, char* /*local*/, int /*peer_port*/,
                     int /*local_port*/) noexcept {
    ++static_cast<HttpResponse*>(context)->sends;
    return CURL_PREREQFUNC_OK;
  }

  void finish(CURLcode code, const std::vector<std::string>& kept_headers) {
    if (code != CURLE_OK) {
      response.fault = response.fault == HttpFault::none ? fault_of(code) : response.fault;
      response.fault_text = error[0] == '\0' ? curl_easy_strerror(code) : error.data();
    }
    long tunnel_status = 0;
    curl_easy_getinfo(easy, CURLINFO_HTTP_CONNECTCODE, &tunnel_status);
    if (code != CURLE_OK && (tunnel_status == 403 || tunnel_status == 407)) {
      response.fault = HttpFault::proxy_refused;
    }
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    response.status = static_cast<int>(status);
    for (const std::string& name : kept_headers) {
      curl_header* header = nullptr;
      if (curl_easy_header(easy, name.c_str(), 0, CURLH_HEADER, -1, &header) == CURLHE_OK) {
        response.headers.emplace(name, header->value);
      }
    }
    if (const auto wait = response.headers.find("retry-after"); wait != response.headers.end()) {
      if (const std::time_t date = curl_getdate(wait->second.c_str(), nullptr); date > 0) {
        response.until_retry_date = std::chrono::seconds(date - std::time(nullptr));
      }
    }
  }
};

CurlClient::CurlClient(HttpTarget target) : target_(std::move(target)) {}

CurlClient::~CurlClient() {
  while (!active_.empty()) {
    release(active_.begin()->first);
  }
}

void CurlClient::send(TransferId id, HttpRequest request) {
  auto transfer = idle_transfer();
  transfer->response = {.id = id};
  curl_easy_setopt(transfer->easy, CURLOPT_URL, request.url.c_str());
  if (request.body) {
    transfer->request = std::move(*request.body);
    curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(transfer->request.size()));
    curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDS, transfer->request.data());
  } else {
    curl_easy_setopt(transfer->easy, CURLOPT_HTTPGET, 1L);
  }
  transfer->error[0] = '\0';
  curl_easy_setopt(transfer->easy, CURLOPT_FORBID_REUSE, 0L);
  curl_multi_add_handle(session_->multi, transfer->easy);
  active_.emplace(id, std::move(transfer));
}

// libcurl 7.88 only queues the reset of an HTTP/2 stream, and the provider would work on. So a
// connection closes with its last stream, and pausing the other streams makes libcurl write.
std::size_t CurlClient::abort(TransferId id) {
  if (!active_.contains(id)) {
    return 0;
  }
  curl_easy_setopt(active_.at(id)->easy, CURLOPT_FORBID_REUSE, 1L);
  // An HTTP/2 connection outlives a stream that stalled, even when it is itself the cause.
  if (session_->secure && active_.at(id)->pool == session_->pool) {
    session_->pool = new_connection_pool();
    idle_.clear();
  }
  const std::size_t sends = release(id).sends;
  for (const auto& [other_id, other] : active_) {
    if (other->response.sends > 0) {
      curl_easy_pause(other->easy, CURLPAUSE_RECV);
      curl_easy_pause(other->easy, CURLPAUSE_CONT);
    }
  }
  return sends;
}

std::vector<HttpResponse> CurlClient::collect() {
  std::vector<HttpResponse> ended;
  if (active_.empty()) {
    return ended;
  }
  int remaining = 0;
  curl_multi_perform(session_->multi, &remaining);
  while (const CURLMsg* message = curl_multi_info_read(session_->multi, &remaining)) {
    Transfer* transfer = nullptr;
    curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
    transfer->finish(message->data.result, target_.kept_headers);
    ended.push_back(release(transfer->response.id));
  }
  return ended;
}

void CurlClient::wait(Inbox& inbox, std::optional<int> descriptor, Time until) {
  CURLM* const multi = session_->multi;
  curl_waitfd input{static_cast<curl_socket_t>(descriptor.value_or(0)), CURL_WAIT_POLLIN};
  const auto sleep = [&] {
    curl_multi_poll(multi, &input, descriptor ? 1 : 0, std::min(poll_timeout(until), 1000),
                    nullptr);
  };

  inbox.wait_in(sleep, [multi] { curl_multi_wakeup(multi); });
}

std::unique_ptr<CurlClient::Transfer> CurlClient::idle_transfer() {
  if (!session_) {
    session_ = std::make_unique<Session>(target_);
  }
  if (idle_.empty()) {
    return std::make_unique<Transfer>(target_, *session_);
  }
  auto transfer = std::move(idle_.back());
  idle_.pop_back();
  return transfer;
}

HttpResponse CurlClient::release(TransferId id) {
  auto transfer = std::move(active_.extract(id).mapped());
  curl_multi_remove_handle(session_->multi, transfer->easy);
  HttpResponse response = std::move(transfer->response);
  if (transfer->pool == session_->pool) {
    idle_.push_back(std::move(transfer));
  }
  return response;
}

}  // namespace jevcore::io
