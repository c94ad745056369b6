#include "judge/rank/candidate.hpp"

#include "judge/rank/rank_request.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace jevcore::judge {
namespace {

bool is_more_relevant(const Judged& first, const Judged& second) {
  return std::tie(second.relevance, first.span) < std::tie(first.relevance, second.span);
}

}  // namespace

void Candidate::note(Span span, const Result<double>& relevance) {
  if (relevance) {
    judged_.push_back({span, *relevance});
    return;
  }
  // The least of several reasons, so that the order of replies does not choose.
  const std::string& reason = relevance.error().message;
  error_ = error_.empty() ? reason : std::min(error_, reason);
}

void Candidate::note_part(Judged part) {
  parts_.push_back(part);
}

bool Candidate::is_judged_whole() const {
  std::vector<Judged> in_order = judged_;
  std::ranges::sort(in_order, {}, &Judged::span);
  std::size_t covered = 0;
  for (const auto& [span, relevance] : in_order) {
    covered = span.begin <= covered ? std::max(covered, span.end) : covered;
  }
  return !judged_.empty() && covered == text.view().size();
}

std::optional<Judged> Candidate::best() const {
  return judged_.empty() ? std::nullopt
                         : std::optional(std::ranges::min(judged_, is_more_relevant));
}

std::vector<Judged> Candidate::hits(double least) const {
  std::vector<Judged> found;
  const auto is_hit = [least](const Judged& one) { return reaches(one.relevance, least); };
  std::ranges::copy_if(judged_, std::back_inserter(found), is_hit);
  std::ranges::copy_if(parts_, std::back_inserter(found), is_hit);
  std::ranges::sort(found, is_more_relevant);
  return found;
}

std::vector<Judged> Candidate::passages(double least) const {
  const std::vector<Judged> found = hits(least);
  std::vector<Judged> cited;
  for (auto hit = found.begin(); hit != found.end() && cited.size() < most_passages; ++hit) {
    const Span span = hit->span;
    const auto is_inside = [&](const Judged& other) {
      return other.span != span && span.begin <= other.span.begin && other.span.end <= span.end;
    };
    const auto overlaps = [&](const Judged& other) {
      return other.span.begin < span.end && span.begin < other.span.end;
    };
    if (std::ranges::none_of(cited, overlaps) && std::ranges::none_of(found, is_inside)) {
      cited.push_back(*hit);
    }
  }
  return cited;
}

Ranking ranking_of(std::span<const Candidate> candidates, const RankOptions& options) {
  Ranking ranking{.total = candidates.size()};
  std::map<std::string_view, std::size_t> groups;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const Candidate& candidate = candidates[index];
    if (!candidate.error().empty()) {
      const auto [group, is_new] = groups.emplace(candidate.error(), groups.size());
      if (is_new) {
        ranking.failed.push_back({.error = candidate.error()});
      }
      ranking.failed[group->second].indexes.push_back(index);
    }
    // A hit stays one whatever the failed windows hold, but a low relevance would be a guess.
    const double least =
        std::max(candidate.error().empty() ? 0 : least_hit, options.min.value_or(0));
    if (const auto best = candidate.best(); best && reaches(best->relevance, least)) {
      ranking.entries.push_back({index, best->relevance, candidate.text.lines(best->span)});
    }
  }
  std::ranges::stable_sort(ranking.entries, std::greater{}, &Ranking::Entry::relevance);
  ranking.entries.resize(std::min(ranking.entries.size(), options.top.value_or(ranking.total)));
  return ranking;
}

std::size_t count_incomplete(const Ranking& ranking) {
  std::size_t count = ranking.stopped_early ? 0 : ranking.unread;
  for (const Ranking::Failed& group : ranking.failed) {
    count += group.indexes.size();
  }
  return count;
}

}  // namespace jevcore::judge
