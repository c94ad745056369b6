#pragma once

#include "base/lexical.hpp"
#include "base/windowing.hpp"
#include "jevcore/answers.hpp"
#include "judge/narrowing.hpp"
#include "judge/plan.hpp"
#include "judge/rank/rank_request.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::judge {

/// One noul for each candidate, or for each window of a long one. The windows that share most words
/// with the query go first, in case the call's limit or deadline ends it early.
class RankPlan final : public Plan {
public:
  /// A candidate that is no string is ranked as its compact JSON. More requests than the limit
  /// refuse the call. `unsent` is only looked through for secrets.
  static Result<std::shared_ptr<RankPlan>> make(const Rules& rules, std::string_view query,
                                                std::span<const Json> candidates,
                                                const RankOptions& options,
                                                const Json& unsent = {});
  /// What the limit leaves over is counted as unread, and the leading files' lines are narrowed.
  static Result<std::shared_ptr<RankPlan>> for_files(const Rules& rules, std::string_view query,
                                                     std::vector<Document> files,
                                                     const RankOptions& options);

  RankPlan(const Rules& rules, std::string_view query, RankOptions options);

  std::size_t size() const override { return tasks_.size(); }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  bool halve(std::size_t task, provider::Failure::Kind why) override;
  void give_up(std::size_t task, const std::string& reason) override;
  void leave_unsent(std::size_t task, const std::string& reason) override;
  void extend() override;
  std::size_t reserved_requests() const override;

  Ranking result() const;

private:
  struct Piece {
    std::size_t candidate;
    Span window;
  };
  using Tasks = std::vector<std::vector<Piece>>;
  struct Candidate {
    egress::ClearedText text;
    std::string path;
    /// Of its best window; below zero until one is judged.
    double relevance = -1;
    Span best;
    std::string error;
    bool is_unread = false;
  };

  Result<void> prepare_requests(std::string_view query);
  std::vector<Piece> windows() const;
  std::vector<Piece> likeliest_first(const std::vector<Piece>& pieces) const;
  Tasks packed(const std::vector<Piece>& pieces) const;
  void note(const Piece& piece, const Result<double>& relevance);

  LexicalQuery words_;
  RankOptions options_;
  std::unique_ptr<RankRequests> requests_;
  std::vector<Candidate> candidates_;
  Tasks tasks_;
  bool has_files_ = false;
  bool exceeds_limit_ = false;
  /// Once set, every open task asks for one of `narrowings_`, which are by candidate.
  bool is_narrowing_ = false;
  std::map<std::size_t, Narrowing> narrowings_;
};

std::size_t count_incomplete(const Ranking& ranking);

}  // namespace jevcore::judge
