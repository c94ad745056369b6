#include "binary/support/http2_front.hpp"

#include "binary/support/text.hpp"

#include <fstream>
#include <sstream>

namespace blackbox {

Http2Front::Http2Front(int provider_port, const Identity& identity)
    : process_(JEVCORE_NGHTTPX, {.args = {"--conf=/dev/null", "--single-process", "--no-ocsp",
                                          "--frontend=127.0.0.1," + std::to_string(port_.port),
                                          "--backend=127.0.0.1," + std::to_string(provider_port),
                                          "--accesslog-file=" + folder_ / "access.log",
                                          "--accesslog-format=$alpn $remote_port", identity.key,
                                          identity.certificate}}) {
  process_.wait_until("nghttpx", [&] { return process_.err.contains("Listening on"); });
}

std::set<std::string> Http2Front::connections_after(size_t requests) {
  std::vector<std::string> lines;
  process_.wait_until("the access log", [&] {
    std::ostringstream log;
    log << std::ifstream(folder_ / "access.log").rdbuf();
    lines = lines_of(log.str());
    return lines.size() >= requests;
  });
  return {lines.begin(), lines.end()};
}

}  // namespace blackbox
