#include "base/glob.hpp"
#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/outcome.hpp"
#include "input/claims.hpp"
#include "io/file_patterns.hpp"
#include "judge/check/claim_request.hpp"
#include "output/claim_sheet.hpp"
#include "output/display.hpp"
#include "output/findings_json.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::cli {
namespace {

Result<void> add_listed_claims(const std::string& path, const Check& command,
                               const run::Engine& engine, run::Claims& claims) {
  JEV_TRY(items, read_whole_list(path, list_options(command.list, command.encoding, engine),
                                 engine.config().rules.limits.requests_per_call *
                                     judge::max_claims_per_request));
  for (input::Item& item : items) {
    const Json& claim =
        item.value.is_object() && item.value.size() == 1 ? item.value.front() : item.value;
    if (!claim.is_string()) {
      return std::unexpected(about_file(
          path,
          {fmt::format(
              "line {} is not one claim; give one text a line, or name its column with --columns",
              item.origin.line)}));
    }
    claims.listed.push_back({text_of(claim), item.origin.line});
    claims.unsent.push_back(std::move(item.unsent));
  }
  // Otherwise a step that wrote no claims would pass.
  if (items.empty()) {
    return std::unexpected(about_file(path, {"it holds no claims"}));
  }
  if (input::looks_like_wrapped_prose(items)) {
    engine.log().always(
        "the claims look like wrapped prose, and half a sentence may be supported where the whole "
        "is false; give the file with --document");
  }
  return {};
}

Result<run::Claims> read_claims(const Check& command, const run::Engine& engine) {
  if (const auto& path = command.document) {
    JEV_TRY(text, read_input(*path, command.encoding, input::Markup::markdown));
    return run::Claims{.document = Document{*path, std::move(text)}};
  }
  JEV_CHECK(require_utf8("--claim", command.claims));
  run::Claims claims = run::Claims::of(command.claims);
  if (command.claims_file) {
    JEV_CHECK(add_listed_claims(*command.claims_file, command, engine, claims));
  }
  if (claims.listed.empty()) {
    return fail(
        "give --claim TEXT, --claims FILE or --document FILE; see jevcore-mcp check --help");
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
    JEV_TRY(source, read_source(path, command.encoding));
    const std::string shown = path == "-" ? "" : to_valid_utf8(path);
    source.note_gap(shown, evidence.skipped);
    evidence.documents.push_back({shown, std::move(source.text)});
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
  const std::string claims_path = command.document.value_or(command.claims_file.value_or(""));
  paths.push_back(claims_path);
  JEV_CHECK(require_one_standard_input(paths));
  const settings::Config& config = engine.config();
  JEV_TRY(claims, read_claims(command, engine));
  JEV_TRY(evidence, read_all_evidence(command, config));
  if (command.document) {
    evidence.leave_out(claims_path == "-" ? io::standard_input_path() : io::to_path(claims_path),
                       config.files);
  }
  std::ranges::transform(evidence.documents, std::back_inserter(paths), &Document::path);
  JEV_TRY(job, before_sending(run::CheckJob::make(config.rules, claims, std::move(evidence))));
  std::unique_ptr<output::SheetFile> sheet;
  if (command.out) {
    JEV_CHECK(require_no_fallback_over(*command.out, command.output, config));
    JEV_TRY(begun, output::begin_claim_sheet(*command.out, paths, job.claims()));
    sheet = std::move(begun);
  }
  JEV_TRY(receipt, run_whole(job.plan(), command.output, engine));
  if (!receipt) {
    return exit_status::success;
  }
  const run::CheckResult result = job.result();
  // The answers are paid for, so a failure of either output does not keep back the other.
  const auto written =
      sheet ? output::finish_claim_sheet(*sheet, result, receipt->synthetic) : Result<void>();
  const bool is_list = !claims_path.empty() || result.claims.size() > 1;
  JEV_CHECK(command.output.json ? print_json(output::encode_checked(result, is_list, *receipt))
                                : output::print(output::display_findings(
                                      result, is_list, output::Style::of_output())));
  JEV_CHECK(Result<void>(written));
  log_skipped(result.skipped, engine);
  return conclude(*receipt, result.incomplete(), status_of(result.findings), engine);
}

}  // namespace jevcore::cli
