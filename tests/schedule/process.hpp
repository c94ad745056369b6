#pragma once

#include "judge/simulation.hpp"
#include "schedule/text_plan.hpp"

#include <map>

namespace jevcore::test {

class MapStore : public schedule::ReplyStore {
public:
  std::expected<std::optional<schedule::KeptReply>, schedule::StoreError> find(
      const Digest& digest) override {
    if (is_locked && is_locked()) {
      return std::unexpected(schedule::StoreError{"locked", true});
    }
    const auto found = rows.find(digest);
    return found == rows.end() ? std::nullopt : std::optional(found->second);
  }
  void keep(const Digest& digest, const schedule::KeptReply& kept) override { rows[digest] = kept; }

  std::map<Digest, schedule::KeptReply> rows;
  std::function<bool()> is_locked;
};

/// One process, on a model that refuses a state of over `window` characters.
class Process : public Simulation {
public:
  using End = TextPlan::End;

  explicit Process(const schedule::SchedulerSettings& settings = {}, MapStore* store = nullptr)
      : Simulation(settings) {
    scheduler.memory().use_store(store);
    respond = [this](const Seen& one) -> Outcome {
      if (one.state_size > window || text_of(one.state).contains("odd")) {
        return failing(provider::Failure::Kind::too_long);
      }
      return all_nouls(one);
    };
  }

  schedule::CallEnd ask(const std::vector<std::string>& texts) {
    plan = std::make_shared<TextPlan>(rules, texts);
    return run(plan);
  }

  std::size_t window = 100'000;
  std::shared_ptr<TextPlan> plan;
};

}  // namespace jevcore::test
