#include "probe/model_list.hpp"

#include "egress/redactor.hpp"
#include "run/engine.hpp"

#include <algorithm>

namespace jevcore::probe {

std::vector<std::string> list_models(const settings::Config& config) {
  const provider::Endpoint& endpoint = config.endpoint;
  // System One's base URL is without a version.
  const std::string_view version = endpoint.route.codec == &provider::system_one_codec ? "/v1" : "";
  io::CurlClient http(run::target_of(config));
  http.send(1, {.url = fmt::format("{}{}/models", endpoint.base_url, version)});
  const Time deadline = Clock::now() + std::min(config.scheduling.timeout, Millis(10'000));
  io::Inbox inbox;
  auto responses = http.collect();
  while (responses.empty() && Clock::now() < deadline) {
    http.wait(inbox, std::nullopt, deadline);
    responses = http.collect();
  }
  const Json body =
      responses.empty() ? Json() : parse_json(responses.front().body).value_or(nullptr);
  std::vector<std::string> names;
  if (const Json* models = member(body, "data")) {
    for (const Json& model : *models) {
      if (const std::string_view name = text_member(model, "id"); !name.empty()) {
        names.push_back(egress::quotable(name, endpoint.known_keys));
      }
    }
  }
  return names;
}

}  // namespace jevcore::probe
