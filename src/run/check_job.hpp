#pragma once

#include "input/tree.hpp"
#include "judge/check/check_plan.hpp"
#include "settings/config.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::run {

struct Evidence {
  std::vector<Document> documents;
  /// What folders and globs held besides.
  io::Skipped skipped;

  /// Takes out the file that the claims come from, which would support each of them.
  void leave_out(const io::Path& file, const io::FileAccess& access);
};

/// Blocks until done or `stop`. Paths that hold nothing to read are an error.
Result<Evidence> read_evidence(const input::TreeQuery& files, const settings::Config& config,
                               const std::atomic<bool>& stop = false);

struct Claim {
  std::string text;
  /// In its file; 0 if it came from none.
  std::size_t line = 0;
};

struct Claims {
  std::vector<Claim> listed;
  /// The other columns of a list's rows. A secret there may recur in a claim.
  Json::array_t unsent;
  /// In place of those listed: each of its sentences is a claim.
  std::optional<Document> document;

  static Claims of(std::span<const std::string> texts);
};

struct CheckResult {
  /// By claim.
  std::vector<Finding> findings;
  io::Skipped skipped;
  /// Redacted.
  std::vector<Claim> claims;
  /// Whether the claims are a document's sentences, which the caller has not seen as a list.
  bool is_document = false;

  std::size_t incomplete() const { return judge::count_incomplete(findings); }
};

class CheckJob {
public:
  /// `rules` must outlive the job.
  static Result<CheckJob> make(const judge::Rules& rules, const Claims& claims, Evidence evidence);

  const std::shared_ptr<judge::CheckPlan>& plan() const { return plan_; }
  /// Redacted.
  const std::vector<Claim>& claims() const { return claims_; }
  /// When the plan has run. While a file is unread, no claim is supported.
  CheckResult result() const;

private:
  std::shared_ptr<judge::CheckPlan> plan_;
  io::Skipped skipped_;
  std::vector<Claim> claims_;
  bool is_document_ = false;
  /// By the path of each PDF.
  std::map<std::string, std::vector<std::size_t>> page_starts_;
};

}  // namespace jevcore::run
