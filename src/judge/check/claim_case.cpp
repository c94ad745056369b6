#include "judge/check/claim_case.hpp"

#include "base/text.hpp"
#include "judge/check/sentences.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

namespace jevcore::judge {
namespace {

constexpr PassageSize quotable_size{.lines = 8, .characters = 1000};
/// For each side. Evidence that says the same in every window would cost many times its reading.
constexpr std::size_t most_searches = 16;
/// Half a window is searched further if it leans this far.
constexpr double promising_lean = 0.4;

bool overlap(Excerpt first, Excerpt second) {
  return first.document == second.document && first.span.begin < second.span.end &&
         second.span.begin < first.span.end;
}

}  // namespace

ClaimCase::ClaimCase(std::string_view claim, const std::vector<ClearedDocument>& evidence,
                     const Policy& policy)
    : words_(claim), evidence_(&evidence), policy_(&policy) {}

void ClaimCase::note(Excerpt window, Reading reading) {
  // Halves of overlapping windows can be the same text. An answer then outweighs a failure, and a
  // contradiction outweighs support, in whichever order they come.
  const auto weight = [](const Reading& one) {
    return std::tuple(one.error.empty(), !one.is_doubted, one.contradicts, one.is_evasive,
                      one.supports, one.sufficient, one.both, std::string_view(one.error));
  };
  const auto [held, is_new] = readings_.try_emplace(window, reading);
  if (!is_new && weight(reading) > weight(held->second)) {
    held->second = std::move(reading);
  }
}

bool ClaimCase::is_narrow(Excerpt excerpt) const {
  return quotable_size.admits(text_at(excerpt), excerpt.span);
}

std::set<Excerpt> ClaimCase::split_support() {
  std::set<Excerpt> unread;
  if (conclusion().first.verdict != Verdict::supported) {
    return unread;
  }
  for (const auto& [window, reading] : readings_) {
    if (reading.lean(Verdict::supported) <= 0.5 || parts_.contains(window)) {
      continue;
    }
    parts_[window] = split_at_likeliest(words_, text_at(window).view(), window.span);
    for (const Span part : parts_[window]) {
      if (!readings_.contains({window.document, part})) {
        unread.insert({window.document, part});
      }
    }
  }
  return unread;
}

bool ClaimCase::has_supporting_part(Excerpt window) const {
  const auto parts = parts_.find(window);
  return parts != parts_.end() && std::ranges::any_of(parts->second, [&](Span span) {
           const auto part = readings_.find({window.document, span});
           return part != readings_.end() &&
                  verdict_of(part->second, *policy_) == Verdict::supported;
         });
}

bool ClaimCase::has_contradiction() const {
  return readings_.size() > 1 && std::ranges::any_of(readings_, [this](const auto& entry) {
           return speaks_against(entry.second, *policy_);
         });
}

std::set<Excerpt> ClaimCase::doubt_contradictions(const Result<bool>& mistakes_silence) {
  std::set<Excerpt> sentences;
  if (!has_contradiction() || !mistakes_silence.value_or(true)) {
    return sentences;
  }
  for (auto& [window, reading] : readings_) {
    if (!speaks_against(reading, *policy_)) {
      continue;
    }
    if (!mistakes_silence) {
      reading = {.error = mistakes_silence.error().message};
      continue;
    }
    reading.is_doubted = true;
    for (const Span sentence : sentences_touching(words_, text_at(window).view(), window.span)) {
      sentences.insert({window.document, sentence});
    }
  }
  return sentences;
}

void ClaimCase::note_confirmation(Excerpt sentence, Reading reading) {
  const Verdict own = verdict_of(reading, *policy_);
  if (own == Verdict::contradicted || own == Verdict::conflicted) {
    note(sentence, std::move(reading));
  }
}

std::pair<Finding, std::vector<ClaimCase::Cited>> ClaimCase::conclusion() const {
  std::vector<Excerpt> excerpts;
  std::vector<Reading> readings;
  for (const auto& [excerpt, reading] : readings_) {
    excerpts.push_back(excerpt);
    readings.push_back(reading);
  }
  Conclusion concluded = conclude(readings, *policy_);
  std::vector<Cited> windows;
  windows.reserve(concluded.deciding.size());
  for (const auto& [reading, verdict] : concluded.deciding) {
    if (verdict != Verdict::supported || !has_supporting_part(excerpts[reading])) {
      windows.push_back({excerpts[reading], verdict});
    }
  }
  return {std::move(concluded.finding), std::move(windows)};
}

std::size_t ClaimCase::most_steps_in(const egress::ClearedText& text, Span window) {
  return quotable_size.admits(text, window)
             ? 0
             : 2 * Narrowing::most_steps(text, window, quotable_size);
}

void ClaimCase::begin_searches() {
  std::vector<Cited> windows = conclusion().second;
  std::erase_if(windows, [this](const Cited& window) { return is_narrow(window.excerpt); });
  for (const Verdict side : {Verdict::contradicted, Verdict::supported}) {
    const auto lean = [&](const Cited& window) { return readings_.at(window.excerpt).lean(side); };
    std::ranges::stable_sort(windows, std::greater{}, lean);
    const std::size_t most = searches_.size() + most_searches;
    for (const Cited& window : windows) {
      const Verdict own = verdict_of(readings_.at(window.excerpt), *policy_);
      const bool takes_side = own == side || own == Verdict::conflicted || lean(window) > 0.5;
      if (takes_side && searches_.size() < most) {
        searches_.push_back(
            {window.excerpt,
             side,
             {text_at(window.excerpt), window.excerpt.span, words_, quotable_size}});
      }
    }
  }
}

std::vector<ClaimCase::SearchStep> ClaimCase::next_steps() const {
  std::vector<SearchStep> steps;
  for (std::size_t i = 0; i < searches_.size(); ++i) {
    if (const auto span = searches_[i].narrowing.next()) {
      steps.push_back({i, {searches_[i].window.document, *span}});
    }
  }
  return steps;
}

void ClaimCase::note_step(std::size_t number, const Reading& reading) {
  Search& search = searches_[number];
  if (!reading.error.empty()) {
    search.narrowing.abandon();
    return;
  }
  search.verdict = verdict_of(reading, *policy_);
  const bool confirms = search.verdict == search.side || search.verdict == Verdict::conflicted;
  const bool is_promising =
      !search.narrowing.asks_about_passage() && reaches(reading.lean(search.side), promising_lean);
  search.narrowing.hear(confirms || is_promising);
}

std::vector<ClaimCase::Cited> ClaimCase::narrowed(const Cited& window) const {
  std::vector<Cited> passages;
  for (const Search& search : searches_) {
    if (search.window != window.excerpt) {
      continue;
    }
    const auto found = search.narrowing.found();
    if (!found) {
      return {window};
    }
    passages.push_back({{window.excerpt.document, *found}, search.verdict});
  }
  return passages.empty() ? std::vector{window} : passages;
}

/// Windows overlap, so the same lines may have decided two of them. A narrow passage then stands
/// for both, and wide ones are joined.
std::vector<ClaimCase::Cited> ClaimCase::without_overlaps(std::vector<Cited> passages) const {
  std::ranges::stable_sort(passages, {}, [this](const Cited& one) {
    return std::pair(!is_narrow(one.excerpt), one.excerpt);
  });
  std::vector<Cited> kept;
  for (const Cited& passage : passages) {
    const auto twin = std::ranges::find_if(kept, [&](const Cited& other) {
      return other.verdict == passage.verdict && overlap(other.excerpt, passage.excerpt);
    });
    if (twin == kept.end()) {
      kept.push_back(passage);
    } else if (!is_narrow(twin->excerpt)) {
      twin->excerpt.span.end = std::max(twin->excerpt.span.end, passage.excerpt.span.end);
    }
  }
  std::ranges::stable_sort(kept, {}, &Cited::excerpt);
  return kept;
}

std::string ClaimCase::name_lines(const std::vector<Excerpt>& excerpts) const {
  std::vector<std::string> names;
  for (auto next = excerpts.begin(); next != excerpts.end();) {
    Excerpt run = *next;
    for (; next != excerpts.end() && next->document == run.document &&
           next->span.begin <= run.span.end;
         ++next) {
      run.span.end = std::max(run.span.end, next->span.end);
    }
    const Lines lines = text_at(run).lines(run.span);
    const std::string& path = (*evidence_)[run.document].path;
    names.push_back(
        fmt::format("{}-{}{}{}", lines.first, lines.last, path.empty() ? "" : " of ", path));
  }
  return fmt::format("lines {}", fmt::join(names, ", "));
}

std::string ClaimCase::unread_lines() const {
  if (readings_.size() == 1) {
    return readings_.begin()->second.error;
  }
  std::map<std::string_view, std::vector<Excerpt>> by_cause;
  for (const auto& [window, reading] : readings_) {
    if (!reading.error.empty()) {
      by_cause[reading.error].push_back(window);
    }
  }
  std::vector<std::string> causes;
  causes.reserve(by_cause.size());
  for (const auto& [cause, windows] : by_cause) {
    causes.push_back(fmt::format("{}: {}", name_lines(windows), cause));
  }
  return fmt::to_string(fmt::join(causes, "; "));
}

Finding ClaimCase::finding() const {
  auto [finding, windows] = conclusion();
  finding.error = unread_lines();
  std::vector<Cited> cited;
  for (const Cited& window : windows) {
    std::ranges::copy(narrowed(window), std::back_inserter(cited));
  }
  std::vector<Finding::Passage> passages;
  for (const auto& [excerpt, verdict] : without_overlaps(std::move(cited))) {
    auto quote = is_narrow(excerpt) ? excerpt.span.of(text_at(excerpt).view()) : "";
    quote.remove_suffix(quote.ends_with('\n') ? 1 : 0);
    passages.push_back({text_at(excerpt).lines(excerpt.span), verdict,
                        (*evidence_)[excerpt.document].path, std::string(quote)});
  }
  if (!passages.empty() || readings_.size() > 1) {
    finding.passages = std::move(passages);
  }
  return finding;
}

}  // namespace jevcore::judge
