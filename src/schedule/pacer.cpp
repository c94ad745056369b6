#include "schedule/pacer.hpp"

namespace jevcore::schedule {

void Pacer::note_start(TransferId id, Time now) {
  last_started_ = id;
  rate_.note_start(now);
}

void Pacer::note_answer(TransferId id, Time now) {
  rate_.note_answer(now);
  last_answered_ = std::max(last_answered_, id);
  std::erase_if(failed_, [id](TransferId failed) { return failed < id; });
  is_probing_ = is_probing_ && !failed_.empty();
  if (!is_probing_) {
    pause_ = Millis(0);
    calm_needed_ -= std::min<std::size_t>(calm_needed_, 1);
    room_ = std::min(room_ + 2, calm_needed_ > 0 ? concurrency_ : widest_);
  }
}

void Pacer::note_wait(const provider::Failure& failure, Time now) {
  // A wait that the provider named outranks the failures that land during it.
  if (now >= held_until_ || failure.wait) {
    last_failure_ = failure;
  }
  if (failure.wait) {
    held_until_ = std::max(held_until_, now + *failure.wait);
  }
}

void Pacer::note_failure(TransferId id, Time started, const provider::Failure& failure, Time now) {
  constexpr Millis first_pause{250};
  constexpr Millis longest_pause{4000};
  note_wait(failure, now);
  if (failure.kind != provider::Failure::Kind::transient) {
    calm_needed_ = 2 * widest_;
    room_ = std::min(room_, concurrency_);
  }
  if (failure.kind == provider::Failure::Kind::rate_limited && !is_probing()) {
    rate_.note_refusal(started, failure.wait.value_or(Millis(0)), now);
  } else {
    rate_.note_failure(started);
  }
  if (id < last_answered_) {
    return;
  }
  // A provider that sheds a share of its load refuses short runs by chance. For a fault that costs
  // a request one of its tries, it is safer to suspect the provider early.
  const std::size_t telling_run = failure.kind == provider::Failure::Kind::transient ? 3 : 8;
  if (is_probing_) {
    failed_.erase(std::ranges::min_element(failed_));
  }
  failed_.push_back(id);
  is_probing_ = is_probing_ || failed_.size() >= telling_run;
  // Requests that were in flight together fail together, and count as one failed probe.
  if (is_probing() && id > last_before_hold_) {
    last_before_hold_ = last_started_;
    room_ = 1;
    pause_ = std::clamp(2 * pause_, first_pause, longest_pause);
    held_until_ = std::max(held_until_, now + pause_);
  }
}

}  // namespace jevcore::schedule
