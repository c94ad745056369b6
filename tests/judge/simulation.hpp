#pragma once

#include "judge/ask/ask_plan.hpp"
#include "schedule/scheduler.hpp"
#include "support/questions.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <vector>

namespace jevcore::test {

struct Seen {
  Json state;
  Json questions;
  std::size_t state_size = 0;
  std::size_t questions_size = 0;
  std::size_t bytes = 0;
  Millis at{};
};

/// A reply, with its answers as System One writes them.
struct Scripted {
  std::string model;
  Json answers;
  std::optional<std::uint64_t> input_tokens;
};

using Outcome = std::expected<Scripted, provider::Failure>;

/// Answers each question with the noul that `probability` gives for its id.
inline Scripted nouls(const Seen& seen,
                      const std::function<double(const std::string&)>& probability) {
  Scripted reply{.model = "jev", .answers = Json::object(), .input_tokens = 100};
  for (const auto& [id, question] : members_of(seen.questions)) {
    append(reply.answers, id, {{"type", "noul"}, {"noul", probability(id)}});
  }
  return reply;
}

inline Scripted all_nouls(const Seen& seen, double probability = 0.9) {
  return nouls(seen, [&](const std::string&) { return probability; });
}

inline Outcome failing(provider::Failure::Kind kind, std::optional<Millis> wait = {}) {
  return std::unexpected(provider::Failure{.kind = kind, .cause = "scripted", .wait = wait});
}

inline std::shared_ptr<judge::AskPlan> ask_plan(const judge::Rules& rules,
                                                std::span<const judge::RawQuestion> questions,
                                                std::span<const Json> items) {
  auto plan = std::make_shared<judge::AskPlan>(rules);
  std::ranges::for_each(items, [&](const Json& item) { plan->learn(item); });
  plan->set_questions(questions).value();
  std::ranges::for_each(items, [&](const Json& item) { plan->add(item); });
  plan->close();
  return plan;
}

inline std::expected<provider::Reply, provider::Failure> typed(const egress::Request& request,
                                                               Outcome outcome) {
  if (!outcome) {
    return std::unexpected(outcome.error());
  }
  auto reply = decode_for(
      request,
      {.status = 200, .body = dump({{"model", outcome->model}, {"answers", outcome->answers}})});
  reply.value().input_tokens = outcome->input_tokens;
  return reply;
}

/// A scheduler, a scripted provider and a clock that jumps from one event to the next.
class Simulation : public provider::Provider {
public:
  explicit Simulation(const schedule::SchedulerSettings& settings = {})
      : scheduler(settings, *this) {}

  judge::Rules rules{.limits = {.requests_per_call = 500}};
  std::function<Outcome(const Seen&)> respond = [](const Seen& one) { return all_nouls(one); };
  std::function<Millis()> latency = [] { return Millis(200); };

  Millis time_to_collect{0};

  schedule::Scheduler scheduler;
  std::vector<Seen> seen;
  std::map<schedule::CallId, schedule::CallEnd> ends;
  std::size_t peak = 0;
  std::size_t aborted = 0;
  Time now;

  schedule::CallId submit(std::shared_ptr<judge::Plan> plan, schedule::CallObserver observer = {}) {
    const auto id = std::make_shared<schedule::CallId>();
    observer.on_end = [this, id](schedule::CallEnd end) {
      EXPECT_TRUE(ends.emplace(*id, std::move(end)).second) << "a call ended twice";
    };
    *id = scheduler.open(std::move(observer), now);
    scheduler.assign(*id, std::move(plan));
    return *id;
  }

  void run_until(Time limit = never) {
    const auto clock = [this] { return now; };
    for (scheduler.advance(clock); scheduler.open_calls() > 0; scheduler.advance(clock)) {
      Time next = scheduler.next_wake();
      for (const auto& [id, flight] : flights_) {
        next = std::min(next, flight.first);
      }
      if (next > limit) {
        now = limit;
        return;
      }
      now = std::max(now, next);
    }
  }

  schedule::CallEnd run(std::shared_ptr<judge::Plan> plan, schedule::CallObserver observer = {}) {
    const auto id = submit(std::move(plan), std::move(observer));
    run_until();
    return ends.at(id);
  }

  /// One request for each of "<name> 0", "<name> 1" and so on.
  std::shared_ptr<judge::AskPlan> items(std::size_t count, std::string_view name = "item") const {
    std::vector<Json> states;
    states.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      states.emplace_back(fmt::format("{} {}", name, i));
    }
    const std::vector<judge::RawQuestion> questions{{.id = "q", .instructions = "Is it?"}};
    return ask_plan(rules, questions, states);
  }

  void start(TransferId id, const egress::Request& request) override {
    const std::string& state = request.state().json();
    const std::string& questions = request.questions().json();
    seen.push_back({json(state), json(questions), count_characters(state),
                    count_characters(questions), state.size() + questions.size(),
                    std::chrono::duration_cast<Millis>(now - Time())});
    flights_[id] = {now + latency(),
                    {id, {1, seen.back().bytes, 1000}, typed(request, respond(seen.back()))}};
    peak = std::max(peak, flights_.size());
  }

  provider::Sent abort(TransferId id) override {
    ++aborted;
    return flights_.extract(id).mapped().second.sent;
  }

  std::vector<provider::Outcome> collect() override {
    std::vector<provider::Outcome> landed;
    std::erase_if(flights_, [&](const auto& flight) {
      if (flight.second.first <= now) {
        landed.push_back(flight.second.second);
      }
      return flight.second.first <= now;
    });
    now += landed.empty() ? Millis(0) : time_to_collect;
    return landed;
  }

private:
  std::map<TransferId, std::pair<Time, provider::Outcome>> flights_;
};

}  // namespace jevcore::test
