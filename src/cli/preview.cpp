#include "cli/preview.hpp"

#include "output/terminal.hpp"
#include "schedule/estimate.hpp"
#include "schedule/intake.hpp"

#include <cmath>
#include <functional>
#include <utility>

namespace jevcore::cli {
namespace {

using Visit = std::function<Result<void>(std::size_t task)>;

/// Visits the tasks from `task` on, as input arrives, and gives the number of the next.
Result<std::size_t> visit_tasks(judge::Plan& plan, std::size_t task, run::Engine& engine,
                                Feeder* feeder, const Visit& visit) {
  while (true) {
    engine.inbox()->run_tasks();
    JEV_TRY(turn, feeder == nullptr ? Feeder::Turn{} : feeder->feed());
    if (task == plan.size() && !plan.awaits_input()) {
      return task;
    }
    if (task == plan.size() && !turn.has_fed) {
      engine.wait(turn.awaited);
    }
    for (; task < plan.size(); ++task) {
      JEV_CHECK(visit(task));
    }
  }
}

std::string rough_time(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 60 * minute;
  if (seconds < 2 * minute) {
    return fmt::format("{:.0f} s", std::ceil(seconds));
  }
  return seconds < 2 * hour ? fmt::format("{:.0f} min", seconds / minute)
                            : fmt::format("{:.1f} h", seconds / hour);
}

std::string assumptions(const schedule::Tariff& tariff, const settings::Config& config) {
  const std::string price =
      tariff.dollars_per_million_tokens
          ? fmt::format("Jev's published price of {} dollars for a million input tokens",
                        *tariff.dollars_per_million_tokens)
          : "no price, since none is known for " + printable(config.endpoint.model);
  const std::string_view basis = config.endpoint.route.is_local()
                                     ? "a guess: doctor --probe times this server"
                                     : "Jev's last published limit and usual latency";
  return fmt::format("Assumes {}, and a rate of {:.0f} requests a minute ({}).", price,
                     tariff.requests_per_second * 60, basis);
}

}  // namespace

Result<void> print_bodies(judge::Plan& plan, run::Engine& engine, Feeder* feeder) {
  const auto print_one = [&](std::size_t task) -> Result<void> {
    if (feeder != nullptr || task < schedule::request_limit(plan)) {
      JEV_TRY(request, plan.request(task));
      const std::string body = provider::encode_request(engine.config().endpoint.model, request);
      JEV_CHECK(output::print(printable(body) + "\n"));
    }
    plan.leave_unsent(task, "");
    return {};
  };
  JEV_CHECK(visit_tasks(plan, 0, engine, feeder, print_one));
  return {};
}

Result<void> print_estimate(judge::Plan& plan, bool as_json, run::Engine& engine, Feeder* feeder) {
  schedule::Estimate estimate(engine.scheduler().memory(), feeder != nullptr);
  const Visit count = [&](std::size_t task) { return estimate.count(plan, task); };
  JEV_TRY(counted_tasks, visit_tasks(plan, 0, engine, feeder, count));
  // What a plan adds depends on its answers, so it can be followed only while all are stored.
  while (feeder == nullptr && estimate.requests == 0 && estimate.left_out == 0) {
    plan.extend();
    if (plan.size() == counted_tasks) {
      break;
    }
    JEV_TRY(next, visit_tasks(plan, counted_tasks, engine, nullptr, count));
    counted_tasks = next;
  }

  const settings::Config& config = engine.config();
  const auto tariff = schedule::tariff_of(config.endpoint.model, config.endpoint.route.is_local(),
                                          config.scheduling.concurrency);
  const double seconds = static_cast<double>(estimate.requests) / tariff.requests_per_second;
  std::string notes = assumptions(tariff, config);
  if (estimate.left_out > 0) {
    notes += fmt::format(" JEV_MAX_REQUESTS leaves out {} more.", estimate.left_out);
  }
  notes += feeder == nullptr && estimate.requests > 0
               ? " Narrowing, halving and retries may add some requests."
               : "";

  Json result{{"requests", estimate.requests}, {"inputTokens", estimate.input_tokens}};
  std::string cost;
  if (const auto price = tariff.dollars_per_million_tokens) {
    const double microdollars = std::ceil(static_cast<double>(estimate.input_tokens) * *price);
    append(result, "costUsd", microdollars / 1e6);
    cost = fmt::format(", ${:.6f}", microdollars / 1e6);
  }
  append(result, "seconds", std::ceil(seconds * 10) / 10);
  append(result, "cached", estimate.reused);
  append(result, "assumptions", notes);
  if (as_json) {
    return output::print(dump(result) + "\n");
  }
  const std::string reused =
      estimate.reused > 0 ? fmt::format("; {} more are stored or repeated", estimate.reused) : "";
  return output::print(fmt::format("{}, about {} input tokens{} and {}{}.\n{}\n",
                                   counted(estimate.requests, "request"), estimate.input_tokens,
                                   cost, rough_time(seconds), reused, notes));
}

}  // namespace jevcore::cli
