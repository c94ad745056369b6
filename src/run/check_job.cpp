#include "run/check_job.hpp"

#include "run/reading.hpp"

#include <utility>

namespace jevcore::run {

Result<Evidence> read_evidence(const input::TreeQuery& files, const settings::Config& config,
                               const std::atomic<bool>& stop) {
  return reading_files(config, [&]() -> Result<Evidence> {
    JEV_TRY(tree, input::read_all(files, most_bytes_held(config, egress::Feature::check),
                                  config.files, stop));
    if (tree.files.empty()) {
      const std::string unread = tree.skipped.describe_unread();
      return fail("there is no file that may be read in {}{}{}", fmt::join(files.paths, ", "),
                  unread.empty() ? "" : "; ", unread);
    }
    Evidence evidence{.skipped = std::move(tree.skipped)};
    for (input::Tree::File& file : tree.files) {
      evidence.documents.push_back({std::move(file.path), std::move(file.text)});
    }
    return evidence;
  });
}

Result<CheckJob> CheckJob::make(const judge::Rules& rules, std::span<const std::string> claims,
                                Evidence evidence) {
  if (evidence.documents.empty()) {
    return fail("there is no evidence; give at least one document");
  }
  JEV_TRY(plan, judge::CheckPlan::make(rules, claims, std::move(evidence.documents)));
  CheckJob job;
  job.plan_ = std::move(plan);
  job.skipped_ = std::move(evidence.skipped);
  return job;
}

CheckResult CheckJob::result() const {
  CheckResult result{plan_->result(), skipped_};
  const std::string unread = skipped_.describe_unread();
  for (Finding& finding : result.findings) {
    if (!unread.empty() && finding.verdict == Verdict::supported) {
      finding.verdict = Verdict::unknown;
      finding.error = unread;
    }
  }
  return result;
}

}  // namespace jevcore::run
