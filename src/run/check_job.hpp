#pragma once

#include "input/tree.hpp"
#include "judge/check/check_plan.hpp"
#include "settings/config.hpp"

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace jevcore::run {

struct Evidence {
  std::vector<Document> documents;
  /// What folders and globs held besides.
  io::Skipped skipped;
};

/// Blocks until done or `stop`. Paths that hold nothing to read are an error.
Result<Evidence> read_evidence(const input::TreeQuery& files, const settings::Config& config,
                               const std::atomic<bool>& stop = false);

struct CheckResult {
  /// By claim.
  std::vector<Finding> findings;
  io::Skipped skipped;

  std::size_t incomplete() const { return judge::count_incomplete(findings); }
};

class CheckJob {
public:
  /// `rules` must outlive the job.
  static Result<CheckJob> make(const judge::Rules& rules, std::span<const std::string> claims,
                               Evidence evidence);

  const std::shared_ptr<judge::CheckPlan>& plan() const { return plan_; }
  /// When the plan has run. While a file is unread, no claim is supported.
  CheckResult result() const;

private:
  std::shared_ptr<judge::CheckPlan> plan_;
  io::Skipped skipped_;
};

}  // namespace jevcore::run
