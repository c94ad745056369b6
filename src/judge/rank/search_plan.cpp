#include "judge/rank/search_plan.hpp"

#include "base/outline.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <tuple>

namespace jevcore::judge {
namespace {

constexpr std::size_t everything = std::numeric_limits<std::size_t>::max();
/// A tree of up to this many bytes is read whole.
constexpr std::size_t largest_small_tree = 1'000'000;
constexpr std::size_t bytes_scanned_first = 8 * mebibyte;
constexpr std::size_t shortlisted_bytes = 4 * mebibyte;
/// Later files are redacted between rounds, while other calls wait.
constexpr std::size_t bytes_cleared_at_once = 2 * mebibyte;

/// A round is about eight requests, which can all be in flight at once.
constexpr std::size_t first_whole_sections = 16;
constexpr std::size_t later_whole_sections = 4;
constexpr std::size_t sketches_in_round = 156;
constexpr std::size_t leads_in_round = 24;
/// After so many without a hit, the query's words are taken to be no guide.
constexpr std::size_t most_fruitless_rounds = 3;
constexpr std::size_t fewest_windows_in_round = 8;
constexpr std::size_t most_windows_in_round = 128;

/// Lower than a hit, since a sketch shows little and a false lead costs only a passage.
constexpr double least_promise = 0.3;
/// A sketch that could not be judged may have been the best.
constexpr double unknown_promise = 2;
/// In relevance, summed over all that would be cited.
constexpr double least_gain = 0.1;

constexpr std::size_t most_narrowed_files = 20;
constexpr std::size_t most_narrowing_requests = 160;
/// Where each takes a request, a hit is narrowed in steps of so many parts.
constexpr std::size_t fewest_parts = 4;

}  // namespace

SearchPlan::SearchPlan(const Rules& rules, std::string_view query, RankOptions options)
    : BatchPlan(rules), words_(query), options_(std::move(options)) {}

Result<std::shared_ptr<SearchPlan>> SearchPlan::make(const Rules& rules, std::string_view query,
                                                     std::vector<SearchedFile> files,
                                                     const RankOptions& options, bool is_partial) {
  const egress::Caps caps = rules.limits.caps(egress::Feature::rank);
  JEV_CHECK(require_subject("query", query, caps));
  auto plan = std::make_shared<SearchPlan>(rules, query, options);
  std::size_t bytes = 0;
  for (SearchedFile& file : files) {
    bytes += file.text.size();
    plan->order_.push_back(plan->paths_.size());
    plan->paths_.push_back(std::move(file.path));
    plan->originals_.push_back(std::move(file.text));
    plan->scores_.push_back(file.score);
  }
  plan->files_.resize(files.size());
  plan->may_stop_ = options.top && !options.all && (is_partial || bytes > largest_small_tree);
  if (plan->may_stop_) {
    std::ranges::stable_sort(plan->order_, std::greater{},
                             [&](std::size_t file) { return plan->scores_[file]; });
  }
  plan->learn_from_files(plan->may_stop_ ? bytes_scanned_first : everything);
  JEV_CHECK(plan->prepare(query, options));
  JEV_CHECK(plan->begin());
  return plan;
}

Result<void> SearchPlan::begin() {
  JEV_CHECK(clear_files(may_stop_ ? shortlisted_bytes : everything));
  if (may_stop_) {
    for (const std::size_t file : std::span(order_).first(cleared_)) {
      shortlist_.add_file(file, files_[file].text, scores_[file], words_);
    }
    shortlist_.score_sections(words_);
    read_on();
    may_exceed_limit_ = true;
    most_added_ = most_requests();
    return {};
  }
  read_windows(everything);
  may_exceed_limit_ = size() > most_requests();
  for (std::size_t file = 0; file < files_.size() && most_added_ < most_narrowing_requests;
       ++file) {
    for (const Piece& window : requests().windows(file, files_[file].text)) {
      // Narrowing in steps asks about fewer than two parts for each passage.
      const std::size_t passages = passages_of({&window, 1}).size();
      if (passages > 1) {
        most_added_ += passages <= requests().most_texts()
                           ? requests().packed(parts_of(window)).size()
                           : 2 * passages;
      }
    }
  }
  most_added_ = std::min(most_added_, most_narrowing_requests);
  return {};
}

void SearchPlan::learn_from_files(std::size_t bytes) {
  for (std::size_t done = 0; learnt_.size() < order_.size() && done < bytes;) {
    const std::string& original = originals_[order_[learnt_.size()]];
    learnt_.push_back(redact().learn_text(original));
    done += original.size();
  }
}

/// Redacts the next files. One that cannot be is noted as failed, and has no text to send.
Result<void> SearchPlan::clear_files(std::size_t bytes) {
  Result<void> outcome;
  for (std::size_t done = 0; cleared_ < learnt_.size() && done < bytes; ++cleared_) {
    const std::size_t file = order_[cleared_];
    auto text = redact().text(std::move(learnt_[cleared_]));
    done += std::exchange(originals_[file], {}).size();
    if (text) {
      files_[file].text = std::move(*text);
    } else {
      files_[file].note({}, std::unexpected(text.error()));
      outcome = std::unexpected(text.error());
    }
  }
  return outcome;
}

double SearchPlan::least_cited() const {
  return std::max(least_hit, options_.min.value_or(0));
}

void SearchPlan::note(const Piece& piece, const Result<double>& relevance) {
  if (is_narrowing_) {
    files_[piece.candidate].note_part({piece.span, relevance.value_or(0)});
    return;
  }
  round_.has_failure = round_.has_failure || !relevance;
  if (!piece.sketch.empty()) {
    if (const double promise = relevance.value_or(unknown_promise);
        reaches(promise, least_promise)) {
      leads_.push_back({{piece.candidate, piece.text, piece.span}, promise});
    }
    return;
  }
  files_[piece.candidate].note(piece.span, relevance);
  if (relevance && reaches(*relevance, least_cited())) {
    shortlist_.favour_around(piece.candidate, piece.span);
    round_.has_surprise =
        round_.has_surprise || std::ranges::none_of(round_.leads, [&](const Piece& lead) {
          return lead.candidate == piece.candidate && lead.span.begin <= piece.span.begin &&
                 piece.span.end <= lead.span.end;
        });
  }
}

void SearchPlan::leave_unsent(std::size_t /*task*/, const std::string& /*reason*/) {
  is_cut_short_ = true;
}

std::size_t SearchPlan::reserved_requests() const {
  return may_exceed_limit_ && !is_narrowing_ ? most_requests() / 10 : 0;
}

void SearchPlan::extend() {
  const std::size_t before = size();
  if (may_stop_ && !is_cut_short_ && !is_narrowing_) {
    plan_round();
  }
  if (size() == before) {
    is_narrowing_ = true;
    narrow();
  }
}

/// Adds no task if the search is over.
void SearchPlan::plan_round() {
  const Round last = std::exchange(round_, {});
  const double worth = worth_of_hits();
  const bool has_gained = worth >= worth_ + least_gain;
  worth_ = has_gained ? worth : worth_;
  // A gain from earlier leads alone, beside sketches that gave none, shows that the hits have
  // ended.
  const bool is_still_finding =
      has_gained && (last.has_surprise || !leads_.empty() || !last.reads_on);
  const bool reads_on = worth == 0 || last.has_failure || is_still_finding;
  const bool has_unknown = std::ranges::count(leads_, unknown_promise, &Lead::promise) > 0;

  const std::size_t before = size();
  // Once even the best leads add nothing, the others are left.
  if (reads_on || last.reads_on || has_unknown) {
    follow_leads();
  }
  if (reads_on) {
    read_on();
  }
  has_stopped_ = size() == before && !reads_on;
}

/// Only what would be shown counts, so a query that much of the tree answers stops too.
double SearchPlan::worth_of_hits() const {
  std::vector<double> by_file;
  for (const Candidate& file : files_) {
    double sum = 0;
    for (const Judged& passage : file.passages(least_cited())) {
      sum += passage.relevance;
    }
    by_file.push_back(sum);
  }
  double worth = 0;
  for (const Ranking::Entry& entry : ranking_of(files_, options_).entries) {
    worth += by_file[entry.index];
  }
  return worth;
}

void SearchPlan::follow_leads() {
  std::ranges::sort(leads_, {}, [&](const Lead& lead) {
    const Piece& section = lead.section;
    return std::tuple(-lead.promise, -scores_[section.candidate], section.candidate, section.span);
  });
  const std::size_t count = std::min(leads_.size(), leads_in_round);
  for (const auto& [section, promise] : std::span(leads_).first(count)) {
    round_.leads.push_back(section);
    if (promise != unknown_promise) {
      shortlist_.favour_around(section.candidate, section.span);
    }
  }
  leads_.erase(leads_.begin(), leads_.begin() + static_cast<std::ptrdiff_t>(count));
  add(requests().packed(passages_of(round_.leads)));
}

void SearchPlan::read_on() {
  round_.reads_on = true;
  const std::size_t before = size();
  if (windows_read_ == 0 && (worth_ > 0 || shortlist_rounds_ < most_fruitless_rounds)) {
    read_shortlist();
  }
  if (size() == before) {
    // The longer it took to find something, the longer it takes to be sure of the end.
    read_windows(std::clamp(windows_read_, fewest_windows_in_round, most_windows_in_round));
  }
}

void SearchPlan::read_shortlist() {
  const std::size_t thrift = requests().most_texts() == 1 ? 2 : 1;
  const std::size_t whole = shortlist_rounds_++ == 0 ? first_whole_sections : later_whole_sections;
  std::vector<Piece> pieces = passages_of(shortlist_.take(whole / thrift));
  for (Piece& section : shortlist_.take(sketches_in_round / thrift)) {
    section.sketch = outline::sketch_of(section.text->view(), section.span, words_);
    if (!section.sketch.empty()) {
      pieces.push_back(std::move(section));
    }
  }
  add(requests().packed(pieces));
}

void SearchPlan::read_windows(std::size_t count) {
  const std::size_t most = count == everything ? everything : count * requests().room();
  std::vector<Piece> pieces;
  for (std::size_t bytes = 0; bytes < most && (!windows_.empty() || windowed_ < order_.size());) {
    if (windows_.empty()) {
      queue_windows();
      continue;
    }
    // A text that goes alone takes a whole request, however short it is.
    bytes += std::max(windows_.front().span.size(), requests().room() / requests().most_texts());
    pieces.push_back(std::move(windows_.front()));
    windows_.pop_front();
  }
  const std::size_t before = size();
  add(requests().packed(pieces));
  windows_read_ += size() - before;
}

void SearchPlan::queue_windows() {
  if (windowed_ == cleared_) {
    learn_from_files(bytes_cleared_at_once);
    std::ignore = clear_files(bytes_cleared_at_once);
  }
  std::vector<Piece> pieces;
  for (; windowed_ < cleared_; ++windowed_) {
    const Candidate& file = files_[order_[windowed_]];
    if (!file.is_judged_whole() && file.error().empty()) {
      std::ranges::move(requests().windows(order_[windowed_], file.text),
                        std::back_inserter(pieces));
    }
  }
  std::ranges::move(likeliest_first(pieces, words_, paths_), std::back_inserter(windows_));
}

std::vector<Piece> SearchPlan::passages_of(std::span<const Piece> sections) const {
  const std::size_t room = requests().room();
  std::vector<Piece> passages;
  for (const Piece& section : sections) {
    for (const Span passage : outline::passages_of(section.text->view(), section.span, room)) {
      passages.push_back({section.candidate, section.text, passage});
    }
  }
  return passages;
}

/// A round takes at most half of the requests that are left, so that its hits can be narrowed too.
void SearchPlan::narrow() {
  const std::size_t left = most_narrowing_requests - narrowing_requests_;
  std::vector<Batch> batches;
  for (const Piece& hit : leading_hits()) {
    std::vector<Batch> more = requests().packed(parts_of(hit));
    if (batches.size() + more.size() > (batches.empty() ? left : left / 2)) {
      break;
    }
    if (!more.empty()) {
      narrowed_.emplace(hit.candidate, hit.span);
    }
    std::ranges::move(more, std::back_inserter(batches));
  }
  narrowing_requests_ += batches.size();
  add(std::move(batches));
}

/// Runs of its passages, as many as a request takes. None if it is a single passage.
std::vector<Piece> SearchPlan::parts_of(const Piece& hit) const {
  const std::vector<Piece> passages = passages_of({&hit, 1});
  const std::size_t count =
      std::min(passages.size(), std::max(requests().most_texts(), fewest_parts));
  std::vector<Piece> parts;
  // The likeliest passage goes ahead by itself, in case the call's limits allow only one step.
  if (count < passages.size()) {
    parts.push_back(likeliest_first(passages, words_).front());
  }
  for (std::size_t part = 0; count > 1 && part < count; ++part) {
    parts.push_back({hit.candidate,
                     hit.text,
                     {passages[part * passages.size() / count].span.begin,
                      passages[(part + 1) * passages.size() / count - 1].span.end}});
  }
  return parts;
}

/// Those not yet narrowed. Each file's best comes before any file's second.
std::vector<Piece> SearchPlan::leading_hits() const {
  std::vector<Ranking::Entry> leaders = ranking_of(files_, options_).entries;
  leaders.resize(std::min(leaders.size(), most_narrowed_files));
  std::vector<std::pair<std::size_t, Piece>> by_place;
  for (const Ranking::Entry& leader : leaders) {
    const Candidate& file = files_[leader.index];
    std::size_t place = 0;
    for (const Judged& hit : file.hits(least_cited())) {
      if (place < Candidate::most_passages && !narrowed_.contains({leader.index, hit.span})) {
        by_place.emplace_back(place++, Piece{leader.index, &file.text, hit.span});
      }
    }
  }
  std::ranges::stable_sort(by_place, {}, &std::pair<std::size_t, Piece>::first);
  std::vector<Piece> hits;
  std::ranges::move(by_place | std::views::values, std::back_inserter(hits));
  return hits;
}

Ranking SearchPlan::result() const {
  Ranking ranking = ranking_of(files_, options_);
  ranking.stopped_early = has_stopped_;
  ranking.unread = std::ranges::count_if(files_, [](const Candidate& file) {
    return file.error().empty() && !file.is_judged_whole();
  });
  for (Ranking::Entry& entry : ranking.entries) {
    const Candidate& file = files_[entry.index];
    for (const auto& [span, relevance] : file.passages(least_cited())) {
      entry.passages.push_back({file.text.lines(span), relevance});
    }
    entry.lines = entry.passages.empty() ? entry.lines : entry.passages.front().lines;
  }
  return ranking;
}

}  // namespace jevcore::judge
