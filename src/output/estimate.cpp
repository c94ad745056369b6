#include "output/estimate.hpp"

#include "base/text.hpp"
#include "output/terminal.hpp"
#include "provider/codec.hpp"

#include <algorithm>
#include <cmath>

namespace jevcore::output {
namespace {

std::string rough_time(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 60 * minute;
  if (seconds < 2 * minute) {
    return fmt::format("{:.0f} s", std::ceil(seconds));
  }
  return seconds < 2 * hour ? fmt::format("{:.0f} min", seconds / minute)
                            : fmt::format("{:.1f} h", seconds / hour);
}

/// A local server's speed is anyone's guess.
double requests_per_second(const settings::Config& config) {
  constexpr double jev_limit = 1200.0 / 60;
  constexpr double jev_seconds_per_request = 0.29;
  return config.endpoint.is_local()
             ? 1
             : std::min(jev_limit, static_cast<double>(config.scheduling.most_in_flight()) /
                                       jev_seconds_per_request);
}

/// A protocol that asks one question a request makes as many of a task as it has questions.
std::uint64_t most_requests(const Estimate& estimate, const settings::Config& config) {
  const provider::Codec* codec = config.endpoint.route.codec;
  const bool asks_singly = codec != nullptr && codec->asks_singly;
  // A choice is asked in two orders.
  const std::uint64_t most_questions =
      config.rules.wording == judge::Wording::plain ? 2 : judge::max_candidates_per_request * 2;
  return estimate.requests + estimate.most_later_tasks * (asks_singly ? most_questions : 1);
}

std::string assumptions(const Estimate& estimate, const settings::Config& config) {
  const auto dollars = price_of(config.endpoint);
  const std::string price =
      dollars
          ? fmt::format("Jev's published price of {} dollars for a million input tokens", *dollars)
          : "no price, since none is known for " + printable(config.endpoint.model);
  const std::string_view basis = config.endpoint.is_local()
                                     ? "a guess: doctor --probe times this server"
                                     : "Jev's last published limit and usual latency";
  std::string notes = fmt::format("Assumes {}, and a rate of {:.0f} requests a minute ({}).", price,
                                  requests_per_second(config) * 60, basis);
  if (estimate.left_out > 0) {
    notes += fmt::format(" JEV_MAX_REQUESTS leaves out {} more.", estimate.left_out);
  }
  if (estimate.most_later_tasks > 0) {
    notes += " Halving and retries may add to the upper bound.";
  }
  return estimate.packing.empty() ? notes : fmt::format("{} {}.", notes, estimate.packing);
}

}  // namespace

std::optional<double> price_of(const provider::Endpoint& endpoint) {
  const std::string_view name =
      std::string_view(endpoint.model).substr(endpoint.model.find('/') + 1);
  const bool is_jev = endpoint.route.is_jev && !endpoint.route.is_mock() &&
                      (name == "jev" || name.starts_with("jev-"));
  return is_jev ? std::optional(0.042) : std::nullopt;
}

Result<void> print_estimate(const Estimate& estimate, const settings::Config& config,
                            bool as_json) {
  constexpr double jev_tokens_per_second = 250'000;
  const double seconds =
      std::max(static_cast<double>(estimate.requests) / requests_per_second(config),
               static_cast<double>(estimate.input_tokens) / jev_tokens_per_second);
  const std::string notes = assumptions(estimate, config);
  const std::uint64_t most = most_requests(estimate, config);
  Json result{{"requests", estimate.requests},
              {"mostRequests", most},
              {"inputTokens", estimate.input_tokens}};
  std::string cost;
  if (const auto price = price_of(config.endpoint)) {
    const double microdollars = std::ceil(static_cast<double>(estimate.input_tokens) * *price);
    append(result, "costUsd", microdollars / 1e6);
    cost = fmt::format(", ${:.6f}", microdollars / 1e6);
  }
  append(result, "seconds", std::ceil(seconds * 10) / 10);
  append(result, "cached", estimate.reused);
  append(result, "assumptions", notes);
  if (as_json) {
    return print(dump(result) + "\n");
  }
  const std::string reused =
      estimate.reused > 0 ? fmt::format("; {} more are stored or repeated", estimate.reused) : "";
  const std::string bound = most > estimate.requests
                                ? fmt::format(" The answers may call for more: up to {} in all.",
                                              counted(most, "request"))
                                : "";
  return print(fmt::format("{}, about {} input tokens{} and {}{}.{}\n{}\n",
                           counted(estimate.requests, "request"), estimate.input_tokens, cost,
                           rough_time(seconds), reused, bound, notes));
}

}  // namespace jevcore::output
