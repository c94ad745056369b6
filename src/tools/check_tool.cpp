#include "output/findings_json.hpp"
#include "run/check_job.hpp"
#include "tools/tool.hpp"

#include <utility>

namespace jevcore::tools {
namespace {

struct CheckArguments {
  std::vector<std::string> claims;
  bool is_list = false;
  /// The evidence is in these files, or else it is `text`.
  input::TreeQuery files;
  std::string text;
};

Result<PlannedCall> plan_check(CheckArguments& check, const settings::Config& config,
                               const std::atomic<bool>& stop) {
  run::Evidence evidence;
  if (check.files.paths.empty()) {
    evidence.documents.push_back({.text = std::move(check.text)});
  } else {
    JEV_TRY(read, run::read_evidence(check.files, config, stop));
    evidence = std::move(read);
  }
  JEV_TRY(job, run::CheckJob::make(config.rules, check.claims, std::move(evidence)));
  return PlannedCall{job.plan(), [job, is_list = check.is_list](const Receipt& receipt) {
                       return output::encode_checked(job.result(), is_list, receipt);
                     }};
}

}  // namespace

Result<DecodedCall> decode_check(const input::Field& arguments, const settings::Config& config) {
  JEV_TRY(source, choose_source(arguments,
                                {.sources = {"evidence", "evidence_path"},
                                 .others = {"claim", "claims"},
                                 .with_files = {"exclude"}},
                                config));
  JEV_TRY(subject, arguments.one_of({"claim", "claims"}));
  JEV_TRY(exclude, arguments["exclude"].one_or_more_strings());
  if (source == "evidence" && !exclude.empty()) {
    return fail("exclude is only for evidence_path; remove it");
  }
  CheckArguments check{.is_list = subject == "claims", .files = {.exclude = std::move(exclude)}};
  if (check.is_list) {
    JEV_TRY(claims, arguments["claims"].strings());
    check.claims = std::move(claims);
  } else {
    JEV_TRY(claim, arguments["claim"].string());
    check.claims.push_back(std::move(claim));
  }
  if (source == "evidence") {
    JEV_TRY(text, arguments[source].string());
    check.text = std::move(text);
  } else {
    JEV_TRY(paths, arguments[source].one_or_more_strings());
    if (paths.empty()) {
      return fail("evidence_path is empty; give a file, a folder or a glob");
    }
    check.files.paths = std::move(paths);
  }
  return DecodedCall{source == "evidence_path",
                     [check = std::move(check)](const settings::Config& settings,
                                                const std::atomic<bool>& stop) mutable {
                       return plan_check(check, settings, stop);
                     }};
}

}  // namespace jevcore::tools
