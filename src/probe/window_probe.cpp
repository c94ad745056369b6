#include "probe/window_probe.hpp"

#include "probe/probe_plan.hpp"
#include "run/runner.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace jevcore::probe {
namespace {

using egress::Literal;
using Limit = ModelWindow::Limit;

constexpr Literal window_filler = "The path runs along the river, past a mill and two old farms. ";
constexpr Literal window_question = "Is the door open?";
/// The second is longer, so that the count of tokens tells them apart too.
constexpr std::array<Literal, 2> window_endings{"The door is open.",
                                                "The door is shut, and locked for the night."};
constexpr std::size_t ending_room = 64;

/// The replies to one pair of states.
struct PairReading {
  Limit refusal = Limit::none;
  std::string error;
  bool answers_differ = false;
  bool tokens_differ = false;
  Millis latency{};
};

PairReading read_pair(run::Engine& engine, std::size_t size) {
  // Less than one step of a server that rounds to two decimals, and more than arithmetic noise.
  constexpr double least_difference = 0.005;
  const auto filler = gates::after_filler(window_filler, "", size - std::min(size, ending_room));
  PairReading reading;
  std::vector<ProbePlan::Outcome> outcomes;
  for (const Literal ending : window_endings) {
    const auto plan = std::make_shared<ProbePlan>(
        engine.config().rules, egress::Cleared::joined({filler, ending}), window_question);
    // The first is timed, since a server may reuse its work on the second.
    const Millis latency = run::run_plan(engine, plan).receipt.latency;
    reading.latency = outcomes.empty() ? latency : reading.latency;
    const auto& outcome = outcomes.emplace_back(plan->outcome());
    if (!outcome.answer.is_sound()) {
      return {outcome.is_too_long ? Limit::announced : Limit::unanswered, outcome.answer.reason};
    }
  }
  reading.answers_differ = std::abs(outcomes[0].answer.noul.value_or(0) -
                                    outcomes[1].answer.noul.value_or(0)) > least_difference;
  reading.tokens_differ = outcomes[0].input_tokens != outcomes[1].input_tokens;
  return reading;
}

/// `shortest` shows which signs this server gives of having read to the end.
Limit limit_shown_by(const PairReading& reading, const PairReading& shortest) {
  if (reading.refusal != Limit::none) {
    return reading.refusal;
  }
  // Answers are the better sign, since a server may count tokens before it cuts them.
  const bool is_read = shortest.answers_differ ? reading.answers_differ
                                               : reading.tokens_differ || !shortest.tokens_differ;
  return is_read ? Limit::none : Limit::silent;
}

std::string cap_advice(std::size_t window) {
  constexpr std::size_t lowest_cap = 2000;
  // Code takes more tokens than prose, and the question needs room too.
  const std::size_t cap = window / 3;
  return fmt::format("Set JEV_MAX_STATE_CHARS={}{}", std::max(cap, lowest_cap),
                     cap < lowest_cap ? ", its lowest, and widen the server's window if you can"
                                      : ", which leaves room for denser text");
}

}  // namespace

Result<ModelWindow> measure_window(run::Engine& engine) {
  constexpr std::size_t first_size = 500;
  constexpr std::size_t precision = 8;
  const PairReading shortest = read_pair(engine, ending_room);
  if (shortest.refusal != Limit::none) {
    return fail("No judgment: {}.", shortest.error);
  }
  ModelWindow window{.characters = ending_room,
                     .latency = shortest.latency,
                     .can_see_cuts = shortest.answers_differ || shortest.tokens_differ};
  const std::size_t cap = engine.config().rules.limits.caps(egress::Feature::ask).state;
  // The size doubles until one is not read, and then the gap below that one is halved.
  std::size_t unread = 0;
  for (std::size_t size = std::min(first_size, cap); size > window.characters;) {
    const PairReading reading = read_pair(engine, size);
    if (const Limit limit = limit_shown_by(reading, shortest); limit == Limit::none) {
      window.characters = size;
      window.latency = reading.latency;
    } else {
      // A silent cut is the worst news, whatever the server says about still longer states.
      window.limit = window.limit == Limit::silent ? Limit::silent : limit;
      unread = size;
    }
    if (unread == 0) {
      size = std::min(2 * size, cap);
    } else if (window.limit != Limit::unanswered &&
               unread - window.characters > window.characters / precision) {
      size = (window.characters + unread) / 2;
    } else {
      break;
    }
  }
  return window;
}

std::string describe(const ModelWindow& window) {
  const std::string read = fmt::format(
      "{} {} characters of English, in {} ms",
      window.limit == Limit::announced || window.limit == Limit::silent ? "about" : "at least",
      window.characters, window.latency.count());
  const std::string_view caveat =
      window.can_see_cuts ? ""
                          : ". Its replies ignore the state's end, so a silent cut cannot be seen";
  switch (window.limit) {
  case Limit::announced:
    return fmt::format("{}; the server says when a state is too long, and it is then split{}", read,
                       caveat);
  case Limit::silent:
    return fmt::format("{}; what lies beyond is ignored, and the server does not say so. {}", read,
                       cap_advice(window.characters));
  case Limit::unanswered:
    return fmt::format("{}; a longer state failed, or took longer than JEV_TIMEOUT_MS{}", read,
                       caveat);
  default:
    return fmt::format("{}, which is all that one request may hold{}", read, caveat);
  }
}

}  // namespace jevcore::probe
