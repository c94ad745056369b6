#include "schedule/estimate.hpp"

#include "base/text.hpp"
#include "schedule/intake.hpp"

#include <algorithm>

namespace jevcore::schedule {

Tariff tariff_of(std::string_view model, bool is_local, std::size_t concurrency) {
  constexpr double jev_price = 0.042;
  constexpr double jev_requests_per_second = 1200.0 / 60;
  constexpr double jev_seconds_per_request = 0.29;
  if (is_local) {
    return {};
  }
  const auto name = model.substr(model.find('/') + 1);
  const bool is_jev = !model.starts_with("mock/") && (name == "jev" || name.starts_with("jev-"));
  return {is_jev ? std::optional(jev_price) : std::nullopt,
          std::min(jev_requests_per_second,
                   static_cast<double>(concurrency) / jev_seconds_per_request)};
}

std::uint64_t estimate_tokens(const egress::Request& request) {
  // Jev's own prompt comes with every request. English takes a token for about four characters,
  // the JSON of questions one for three, and most other scripts one for each.
  constexpr std::uint64_t for_the_prompt = 250;
  const auto tokens_in = [](const egress::Cleared& part, std::uint64_t ascii_per_token) {
    const auto ascii = static_cast<std::uint64_t>(std::ranges::count_if(
        part.json(), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }));
    return ascii / ascii_per_token + (part.size() - ascii);
  };
  return for_the_prompt + tokens_in(request.state(), 4) + tokens_in(request.questions(), 3);
}

bool Estimate::is_repeat(const ReplyMemory::Key& key) {
  // It forgets as the cache does, so that a list of any length takes constant memory.
  if (seen_.size() > ReplyCache::most_entries) {
    seen_.clear();
  }
  return memory_->is_on() && !seen_.insert(key.digest).second;
}

Result<void> Estimate::count(judge::Plan& plan, std::size_t task) {
  JEV_TRY(request, plan.request(task));
  const auto key = memory_->key_of(request);
  JEV_TRY(found, memory_->find(key, Time()));
  if (found && !found->recollection && plan.halve(task, found->recollection.error().kind)) {
    return {};
  }
  if (found && found->recollection) {
    ++reused;
    if (!is_unbounded_) {
      plan.accept(task, *found->recollection);
      return {};
    }
  } else if (!is_unbounded_ && requests >= request_limit(plan)) {
    ++left_out;
  } else if (is_repeat(key)) {
    ++reused;
  } else {
    ++requests;
    input_tokens += estimate_tokens(request);
  }
  plan.leave_unsent(task, "");
  return {};
}

}  // namespace jevcore::schedule
