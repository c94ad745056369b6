#include "judge/check/claim_case.hpp"

#include "base/text.hpp"
#include "judge/check/touching_sentences.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace jevcore::judge {
namespace {

constexpr PassageSize quotable_size{.lines = 8, .characters = 1000};
/// For each side. Evidence that says the same in every window would cost many times its reading.
constexpr std::size_t most_searches = 16;
/// Half a window is searched further if it leans this far.
constexpr double promising_lean = 0.4;

bool overlap(Place first, Place second) {
  return first.exhibit == second.exhibit && first.span.begin < second.span.end &&
         second.span.begin < first.span.end;
}

}  // namespace

ClaimCase::ClaimCase(std::string_view claim, const std::vector<Exhibit>& evidence,
                     const Policy& policy)
    : words_(claim), evidence_(&evidence), policy_(&policy) {}

void ClaimCase::note(Place window, Reading reading) {
  readings_.insert_or_assign(window, std::move(reading));
}

bool ClaimCase::is_narrow(Place place) const {
  return quotable_size.admits(text_at(place), place.span);
}

std::vector<Span> ClaimCase::touching(Place place) const {
  return sentences_touching(words_, text_at(place).view(), place.span);
}

bool ClaimCase::is_accused() const {
  return readings_.size() > 1 && std::ranges::any_of(readings_, [this](const auto& entry) {
           return speaks_against(entry.second, *policy_);
         });
}

std::vector<ClaimCase::Probe> ClaimCase::suspend_accusations(const Result<bool>& model_accuses) {
  std::vector<Probe> probes;
  if (!is_accused() || !model_accuses.value_or(true)) {
    return probes;
  }
  model_accuses_ = true;
  for (const auto& [place, reading] : readings_) {
    if (!speaks_against(reading, *policy_)) {
      continue;
    }
    const auto sentences = model_accuses ? touching(place) : std::vector<Span>{};
    for (const Span sentence : sentences) {
      probes.push_back({accusations_.size(), {place.exhibit, sentence}});
    }
    accusations_.push_back({.window = place,
                            .error = model_accuses ? "" : model_accuses.error().message,
                            .open_probes = sentences.size()});
  }
  return probes;
}

void ClaimCase::hear_accusation(const Probe& probe, const Reading& reading) {
  Accusation& accusation = accusations_[probe.number];
  const Verdict own = verdict_of(reading, *policy_);
  accusation.is_repeated =
      accusation.is_repeated || own == Verdict::contradicted || own == Verdict::conflicted;
  accusation.error = std::max(accusation.error, reading.error);
  --accusation.open_probes;
}

void ClaimCase::settle_accusations() {
  for (const Accusation& accusation : std::exchange(accusations_, {})) {
    Reading& reading = readings_.at(accusation.window);
    if (accusation.is_repeated) {
      continue;
    }
    if (!accusation.error.empty()) {
      reading = {.error = accusation.error};
    } else if (accusation.open_probes > 0) {
      reading = {.error = "the call ended before its contradiction could be tested"};
    } else {
      reading.discount_contradiction();
    }
  }
}

std::pair<Finding, std::vector<ClaimCase::Cited>> ClaimCase::conclusion() const {
  std::vector<Place> places;
  std::vector<Reading> readings;
  for (const auto& [place, reading] : readings_) {
    places.push_back(place);
    readings.push_back(reading);
  }
  Conclusion concluded = conclude(readings, *policy_);
  std::vector<Cited> windows;
  windows.reserve(concluded.deciding.size());
  for (const auto& [reading, verdict] : concluded.deciding) {
    windows.push_back({places[reading], verdict});
  }
  return {std::move(concluded.finding), std::move(windows)};
}

void ClaimCase::begin_searches() {
  std::vector<Cited> windows = conclusion().second;
  std::erase_if(windows, [this](const Cited& window) { return is_narrow(window.place); });
  for (const Verdict side : {Verdict::contradicted, Verdict::supported}) {
    const auto lean = [&](const Cited& window) { return readings_.at(window.place).lean(side); };
    std::ranges::stable_sort(windows, std::greater{}, lean);
    const std::size_t most = searches_.size() + most_searches;
    for (const Cited& window : windows) {
      const Verdict own = verdict_of(readings_.at(window.place), *policy_);
      const bool takes_side = own == side || own == Verdict::conflicted || lean(window) > 0.5;
      if (takes_side && searches_.size() < most) {
        searches_.push_back({window.place,
                             side,
                             {text_at(window.place), window.place.span, words_, quotable_size}});
      }
    }
  }
}

std::vector<ClaimCase::Probe> ClaimCase::next_probes() const {
  std::vector<Probe> probes;
  for (std::size_t i = 0; i < searches_.size(); ++i) {
    if (const auto span = searches_[i].narrowing.next()) {
      probes.push_back({i, {searches_[i].window.exhibit, *span}});
    }
  }
  return probes;
}

void ClaimCase::hear(const Probe& probe, const Reading& reading) {
  Search& search = searches_[probe.number];
  if (!reading.error.empty()) {
    search.narrowing.abandon();
    return;
  }
  search.verdict = verdict_of(reading, *policy_);
  const bool confirms = search.verdict == search.side || search.verdict == Verdict::conflicted;
  const bool is_promising =
      !search.narrowing.asks_about_passage() && reaches(reading.lean(search.side), promising_lean);
  const bool is_silence =
      model_accuses_ && search.side == Verdict::contradicted && touching(probe.place).empty();
  search.narrowing.hear((confirms || is_promising) && !is_silence);
}

std::vector<ClaimCase::Cited> ClaimCase::narrowed(const Cited& window) const {
  std::vector<Cited> passages;
  for (const Search& search : searches_) {
    if (search.window != window.place) {
      continue;
    }
    const auto found = search.narrowing.found();
    if (!found) {
      return {window};
    }
    passages.push_back({{window.place.exhibit, *found}, search.verdict});
  }
  return passages.empty() ? std::vector{window} : passages;
}

/// Windows overlap, so the same lines may have decided two of them. A narrow passage then stands
/// for both, and wide ones are joined.
std::vector<ClaimCase::Cited> ClaimCase::without_overlaps(std::vector<Cited> passages) const {
  std::ranges::stable_sort(passages, {}, [this](const Cited& one) {
    return std::pair(!is_narrow(one.place), one.place);
  });
  std::vector<Cited> kept;
  for (const Cited& passage : passages) {
    const auto twin = std::ranges::find_if(kept, [&](const Cited& other) {
      return other.verdict == passage.verdict && overlap(other.place, passage.place);
    });
    if (twin == kept.end()) {
      kept.push_back(passage);
    } else if (!is_narrow(twin->place)) {
      twin->place.span.end = std::max(twin->place.span.end, passage.place.span.end);
    }
  }
  std::ranges::stable_sort(kept, {}, &Cited::place);
  return kept;
}

std::string ClaimCase::first_error() const {
  const auto failed = std::ranges::find_if(
      readings_, [](const auto& entry) { return !entry.second.error.empty(); });
  if (failed == readings_.end()) {
    return {};
  }
  const auto& [place, reading] = *failed;
  if (readings_.size() == 1) {
    return reading.error;
  }
  const Lines lines = text_at(place).lines(place.span);
  const std::string& path = (*evidence_)[place.exhibit].path;
  return fmt::format("lines {}-{}{}{}: {}", lines.first, lines.last, path.empty() ? "" : " of ",
                     path, reading.error);
}

Finding ClaimCase::finding() const {
  auto [finding, windows] = conclusion();
  finding.error = first_error();
  std::vector<Cited> cited;
  for (const Cited& window : windows) {
    std::ranges::copy(narrowed(window), std::back_inserter(cited));
  }
  std::vector<Finding::Passage> passages;
  for (const auto& [place, verdict] : without_overlaps(std::move(cited))) {
    auto quote = is_narrow(place) ? place.span.of(text_at(place).view()) : "";
    quote.remove_suffix(quote.ends_with('\n') ? 1 : 0);
    passages.push_back({text_at(place).lines(place.span), verdict, (*evidence_)[place.exhibit].path,
                        std::string(quote)});
  }
  if (!passages.empty() || readings_.size() > 1) {
    finding.passages = std::move(passages);
  }
  return finding;
}

}  // namespace jevcore::judge
