#include "base/glob.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/outcome.hpp"
#include "io/file_patterns.hpp"
#include "judge/check/claim_request.hpp"
#include "output/display.hpp"
#include "output/findings_json.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::cli {
namespace {

Result<std::vector<std::string>> read_claims(const Check& command, const run::Engine& engine) {
  JEV_CHECK(require_utf8("--claim", command.claims));
  std::vector<std::string> claims = command.claims;
  if (!command.claims_file) {
    return claims.empty() ? fail("give --claim TEXT or --claims FILE; see jevcore-mcp check --help")
                          : Result<std::vector<std::string>>(std::move(claims));
  }
  const std::string& path = *command.claims_file;
  JEV_TRY(items, read_whole_list(path, list_options(command.list, command.encoding, engine),
                                 engine.config().rules.limits.requests_per_call *
                                     judge::max_claims_per_request));
  for (const input::Item& item : items) {
    const Json& claim =
        item.value.is_object() && item.value.size() == 1 ? item.value.front() : item.value;
    if (!claim.is_string()) {
      return std::unexpected(about_file(
          path, {fmt::format("line {} is not one claim; give one text a line, or one column",
                             item.origin.line)}));
    }
    claims.push_back(text_of(claim));
  }
  // Otherwise a step that wrote no claims would pass.
  if (items.empty()) {
    return std::unexpected(about_file(path, {"it holds no claims"}));
  }
  return claims;
}

bool names_many_files(const std::string& path) {
  std::error_code error;
  const auto status = std::filesystem::status(io::to_path(path), error);
  return std::filesystem::is_directory(status) ||
         (!std::filesystem::exists(status) && has_wildcard(path));
}

/// A file that the user names outright is read whatever it is called, and may be a pipe.
Result<run::Evidence> read_all_evidence(const Check& command, const settings::Config& config) {
  run::Evidence evidence;
  input::TreeQuery many{.exclude = command.exclude, .encoding = command.encoding};
  std::ranges::copy_if(command.evidence, std::back_inserter(many.paths), names_many_files);
  if (!many.paths.empty()) {
    JEV_TRY(read, run::read_evidence(many, config));
    evidence = std::move(read);
  }
  io::Exclusions exclusions(config.files);
  for (const std::string& pattern : command.exclude) {
    JEV_CHECK(exclusions.add(pattern));
  }
  for (const std::string& path : command.evidence) {
    if (names_many_files(path) ||
        std::ranges::find(evidence.documents, path, &Document::path) != evidence.documents.end()) {
      continue;
    }
    std::error_code is_pipe;
    const io::Path file = io::real_path(io::to_path(path), is_pipe);
    if (path != "-" && !is_pipe) {
      evidence.skipped.remove(config.files.shown(file));
      exclusions.add_origin(file, false);
      if (const auto reason = exclusions.reason_against(path, file); !reason.empty()) {
        evidence.skipped.add(reason, to_valid_utf8(path));
        continue;
      }
    }
    JEV_TRY(text, read_input(path, command.encoding));
    evidence.documents.push_back({path == "-" ? "" : to_valid_utf8(path), std::move(text)});
  }
  return evidence;
}

int status_of(const std::vector<Finding>& findings) {
  if (std::ranges::count(findings, Verdict::contradicted, &Finding::verdict) > 0) {
    return exit_status::negative;
  }
  const bool are_all_supported = std::ranges::all_of(
      findings, [](const Finding& one) { return one.verdict == Verdict::supported; });
  return are_all_supported ? exit_status::success : exit_status::inconclusive;
}

}  // namespace

Result<int> check(const Check& command, run::Engine& engine) {
  std::vector<std::string> paths = command.evidence;
  paths.push_back(command.claims_file.value_or(""));
  JEV_CHECK(require_one_standard_input(paths));
  JEV_TRY(claims, read_claims(command, engine));
  JEV_TRY(evidence, read_all_evidence(command, engine.config()));
  JEV_TRY(job,
          before_sending(run::CheckJob::make(engine.config().rules, claims, std::move(evidence))));
  JEV_TRY(receipt, run_whole(job.plan(), command.output, engine));
  if (!receipt) {
    return exit_status::success;
  }
  const run::CheckResult result = job.result();
  const bool is_list = command.claims_file || claims.size() > 1;
  std::string shown;
  for (std::size_t i = 0; i < claims.size() && !command.output.json; ++i) {
    const std::string claim = egress::quotable(claims[i], engine.config().rules.known_keys);
    shown += output::display_finding(result.findings[i], is_list ? claim : "",
                                     output::Style::of_output());
  }
  JEV_CHECK(command.output.json ? print_json(output::encode_checked(result, is_list, *receipt))
                                : output::print(shown));
  log_skipped(result.skipped, engine);
  return conclude(*receipt, result.incomplete(), status_of(result.findings), engine);
}

}  // namespace jevcore::cli
