// A 5,000-item command under seeded mixes of rate limits, errors and outages, on a simulated clock.
// JEVCORE_WEATHER_SEEDS sets how many mixes of each kind are tried; the figures in
// docs/internals/scheduling.md are from 20.
#include "schedule/scheduler.hpp"
#include "schedule/text_plan.hpp"
#include "support/support.hpp"

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <random>

namespace jevcore::test {
namespace {

constexpr std::size_t items_in_job = 5000;
constexpr std::size_t slots = 8;

enum class Limiter { none, bucket, minute };

/// Times are in seconds.
class Weather {
public:
  Weather(Limiter limiter, unsigned seed) : limiter_(limiter), random_(seed) {
    random_.discard(10);
    rate_ = between(300, 1500) / 60;
    tokens_ = burst_ = rate_ * between(1, 10);
    phase_ = between(0, 60);
    for (unsigned outage = 0; outage < (seed + 1) % 4; ++outage) {
      const double start = between(0, 180);
      outages_.emplace_back(start, start + between(1, 30));
    }
  }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / std::mt19937::max();
  }

  double latency() { return between(0.13, 0.45); }

  /// How long the outage at `now` will last, or 0.
  double outage_left(double now) const {
    const auto outage = std::ranges::find_if(
        outages_, [now](const auto& one) { return now >= one.first && now < one.second; });
    return outage == outages_.end() ? 0 : outage->second - now;
  }

  /// Admits a request and gives 0, or gives the wait until one could be admitted.
  double admit(double now) {
    const double minute = std::floor((now + phase_) / 60);
    if (limiter_ == Limiter::minute && minute != std::exchange(minute_, minute)) {
      tokens_ = std::floor(rate_ * 60);
    } else if (limiter_ == Limiter::bucket) {
      tokens_ = std::min(burst_, tokens_ + (now - std::exchange(filled_at_, now)) * rate_);
    }
    if (limiter_ == Limiter::none || tokens_ >= 1) {
      --tokens_;
      return 0;
    }
    return limiter_ == Limiter::bucket ? (1 - tokens_) / rate_ : (minute + 1) * 60 - now - phase_;
  }

private:
  Limiter limiter_;
  std::mt19937 random_;
  double rate_ = 0;
  double burst_ = 0;
  double tokens_ = 0;
  double phase_ = 0;
  double minute_ = -1;
  double filled_at_ = 0;
  std::vector<std::pair<double, double>> outages_;
};

/// The time of a client that knows the limit and the outages beforehand, and never meets an error.
double forced_time(Weather weather) {
  std::array<double, slots> free_at{};
  double now = 0;
  for (std::size_t sent = 0; sent < items_in_job;) {
    double& slot = *std::ranges::min_element(free_at);
    now = std::max(now, slot);
    const double outage = weather.outage_left(now);
    if (const double wait = outage > 0 ? outage : weather.admit(now); wait > 0) {
      now += wait + 1e-6;
    } else {
      slot = now + weather.latency();
      ++sent;
    }
  }
  return std::ranges::max(free_at);
}

class WeatherProvider : public provider::Provider {
public:
  WeatherProvider(Weather weather, bool names_wait)
      : weather_(std::move(weather)), names_wait_(names_wait) {}

  Time now;
  std::size_t sent = 0;
  std::size_t refused = 0;

  double seconds() const { return std::chrono::duration<double>(now - Time()).count(); }
  Time next_reply() const { return flights_.empty() ? never : flights_.begin()->first; }

  void start(TransferId id, const egress::Request& /*request*/) override {
    const auto failure = next_failure();
    ++sent;
    refused += failure ? 1 : 0;
    const double latency = failure ? weather_.between(0.02, 0.1) : weather_.latency();
    provider::Outcome outcome{.id = id, .reply = answer_};
    if (failure) {
      outcome.reply = std::unexpected(*failure);
    }
    flights_.emplace(now + Millis(std::lround(1000 * latency)), std::move(outcome));
  }

  provider::Sent abort(TransferId /*id*/) override {
    ADD_FAILURE() << "a request was given up";
    return {};
  }

  std::vector<provider::Outcome> collect() override {
    std::vector<provider::Outcome> landed;
    while (next_reply() <= now) {
      landed.push_back(std::move(flights_.extract(flights_.begin()).mapped()));
    }
    return landed;
  }

private:
  std::optional<provider::Failure> next_failure() {
    using Fault = provider::Failure::Kind;
    if (const double left = weather_.outage_left(seconds()); left > 0) {
      // Each outage keeps to one way of failing.
      constexpr std::array faults{Fault::overloaded, Fault::transient, Fault::unreachable};
      return provider::Failure{faults.at(std::lround(seconds() + left) % faults.size())};
    }
    if (weather_.between(0, 1) < 0.01) {
      return provider::Failure{Fault::transient};
    }
    const double wait = weather_.admit(seconds());
    if (wait == 0) {
      return std::nullopt;
    }
    const Millis whole_seconds(1000 * std::lround(std::ceil(wait)));
    return provider::Failure{.kind = Fault::rate_limited,
                             .wait = names_wait_ ? std::optional(whole_seconds) : std::nullopt};
  }

  Weather weather_;
  bool names_wait_;
  provider::Reply answer_{.answers = {provider::Distribution{.noul = 1}}};
  std::multimap<Time, provider::Outcome> flights_;
};

struct Figures {
  double time_ratio;
  double refused_share;
};

Figures run_job(Limiter limiter, bool names_wait, unsigned seed) {
  static const judge::Rules rules;
  static const TextPlan unrun(rules, TextPlan::numbered(items_in_job));
  const Weather weather(limiter, seed);
  WeatherProvider provider(weather, names_wait);
  schedule::Scheduler scheduler({.concurrency = slots, .seed = seed + 1}, provider);
  const auto plan = std::make_shared<TextPlan>(unrun);
  scheduler.assign(
      scheduler.open(
          {.on_end = [](const schedule::CallEnd&) {}, .is_unbounded = true, .is_command = true},
          {}),
      plan);
  const auto clock = [&] { return provider.now; };
  for (scheduler.advance(clock); scheduler.open_calls() > 0; scheduler.advance(clock)) {
    provider.now = std::max(provider.now, std::min(scheduler.next_wake(), provider.next_reply()));
  }
  EXPECT_EQ(plan->count(TextPlan::End::answered), items_in_job);
  return {provider.seconds() / forced_time(weather),
          static_cast<double>(provider.refused) / static_cast<double>(provider.sent)};
}

void study(std::string_view name, Limiter limiter, bool names_wait) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no test changes the environment.
  const char* setting = std::getenv("JEVCORE_WEATHER_SEEDS");
  const auto seeds = parse_whole_number(setting == nullptr ? "" : setting).value_or(2);
  std::vector<double> times;
  std::vector<double> refusals;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(fmt::format("{}, seed {}", name, seed));
    const Figures figures = run_job(limiter, names_wait, seed);
    EXPECT_LE(figures.time_ratio, 1.10);
    EXPECT_LE(figures.refused_share, 0.10);
    times.push_back(figures.time_ratio);
    refusals.push_back(100 * figures.refused_share);
  }
  std::ranges::sort(times);
  std::ranges::sort(refusals);
  std::cout << fmt::format("| {} | {:.3f} | {:.3f} | {:.1f}% | {:.1f}% |\n", name, times[seeds / 2],
                           times.back(), refusals[seeds / 2], refusals.back());
}

TEST(WeatherStudy, ALargeCommandLosesNothingAndWastesLittle) {
  study("None", Limiter::none, false);
  study("Token bucket", Limiter::bucket, false);
  study("Token bucket, with `Retry-After`", Limiter::bucket, true);
  study("Per-minute window", Limiter::minute, false);
  study("Per-minute window, with `Retry-After`", Limiter::minute, true);
}

}  // namespace
}  // namespace jevcore::test
