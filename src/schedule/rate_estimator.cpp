#include "schedule/rate_estimator.hpp"

#include <algorithm>
#include <limits>

namespace jevcore::schedule {
namespace {

using Seconds = std::chrono::duration<double>;

/// The share of the rate that a refusal takes off.
constexpr double slowing = 0.05;
constexpr double unlimited_rate = 100'000;

double seconds_between(Time from, Time to) {
  return std::max(Seconds(to - from).count(), 0.001);
}

}  // namespace

void RateEstimator::note_start(Time now) {
  if (stretch_) {
    ++stretch_->admitted;
  }
  recent_starts_.push_back(now);
  if (constexpr std::size_t most_remembered = 32; recent_starts_.size() > most_remembered) {
    recent_starts_.pop_front();
  }
  if (rate_ > 0) {
    // A timer fires a little late, and that must not lower the rate.
    constexpr Millis lateness{5};
    next_start_ = std::max(next_start_, now - lateness) +
                  std::chrono::duration_cast<Clock::duration>(Seconds(1 / rate_));
  }
}

void RateEstimator::note_answer(Time now) {
  // A long silence is an outage, an idle process, or a limit that counts by the minute. Spacing
  // requests helps with none of them.
  constexpr Millis long_silence{5000};
  if (now - long_silence > answered_at_ || rate_ > unlimited_rate) {
    *this = {};
  }
  answered_at_ = now;
  // Ever faster, so that a limit that was lifted is soon left behind.
  ++answers_;
  rate_ *= 1 + slowing / recovery_ * (2 * answers_ / recovery_);
}

void RateEstimator::note_failure(Time started) {
  if (const auto start = std::ranges::find(recent_starts_, started);
      start != recent_starts_.end()) {
    recent_starts_.erase(start);
  }
  if (stretch_ && started >= stretch_->began) {
    --stretch_->admitted;
  }
}

void RateEstimator::note_refusal(Time started, Millis wait, Time now) {
  note_failure(started);
  // A request from before the last slowing says nothing about the new rate.
  if (started <= slowed_at_) {
    return;
  }
  slowed_at_ = now;
  if (refusals_to_ignore_ > 0) {
    --refusals_to_ignore_;
    return;
  }
  const double wanted =
      std::min((1 - slowing) * (rate_ > 0 ? rate_ : recent_rate(now)), close_stretch(started));
  const double least = std::max((1 - slowing) * proven_, 0.25);
  unexplained_ = rate_ < (1 - slowing / 2) * proven_ ? unexplained_ + 1 : 0;
  rate_ = std::max(wanted, least);
  if (stretch_) {
    stretch_->waited += in_seconds(wait);
  }
  // The more a refusal costs in waiting, the longer until the next is risked.
  recovery_ = std::max(30.0, 25 * in_seconds(wait) * rate_);
  answers_ = 0;
  // Either the limit has fallen, or the refusals do not depend on our rate, and slowing further
  // would only starve the work. Letting go for a while and measuring afresh suits both.
  if (constexpr std::size_t most_unexplained = 6; unexplained_ > most_unexplained) {
    *this = {};
    refusals_to_ignore_ = 50;
  }
}

double RateEstimator::recent_rate(Time now) const {
  return recent_starts_.empty() ? unlimited_rate
                                : static_cast<double>(recent_starts_.size()) /
                                      seconds_between(recent_starts_.front(), now);
}

/// The highest that the limit can be, going by the stretch that a refused request ends. The
/// provider had no allowance left at either end of it, so what it admitted measures its limit.
double RateEstimator::close_stretch(Time started) {
  constexpr double fewest_to_measure = 12;
  const auto later = static_cast<double>(
      std::ranges::count_if(recent_starts_, [started](Time start) { return start >= started; }));
  double highest = std::numeric_limits<double>::infinity();
  if (stretch_) {
    const double admitted = stretch_->admitted - later;
    if (admitted < fewest_to_measure) {
      return highest;
    }
    const double seconds = seconds_between(stretch_->began, started);
    // A few that count as admitted may yet be refused.
    proven_ = std::max(proven_, (admitted - 4) / seconds);
    highest = (admitted + 2) / std::max(seconds - stretch_->waited, 0.001);
  }
  stretch_ = Stretch{.began = started, .admitted = later};
  return highest;
}

}  // namespace jevcore::schedule
