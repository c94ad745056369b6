#include "input/document.hpp"
#include "output/findings_json.hpp"
#include "run/check_job.hpp"
#include "run/reading.hpp"
#include "tools/tool.hpp"

#include <utility>

namespace jevcore::tools {
namespace {

struct CheckArguments {
  /// The claims are the sentences of this file, or else they are `claims`.
  std::optional<std::string> document_path;
  std::vector<std::string> claims;
  bool is_list = false;
  /// The evidence is these files and this text.
  input::TreeQuery files;
  std::optional<std::string> text;
};

Result<Document> read_claims_document(const std::string& path, const settings::Config& config,
                                      const std::atomic<bool>& stop) {
  return run::reading_files(config, [&]() -> Result<Document> {
    const auto file = config.files.open(io::to_path(path));
    auto text = file ? input::read_whole_text(*file, path, io::max_file_bytes, {}, stop,
                                              input::Markup::markdown)
                     : std::unexpected(file.error());
    if (!text) {
      return fail("cannot read {}: {}", path, text.error().message);
    }
    return Document{path, std::move(*text)};
  });
}

Result<PlannedCall> plan_check(CheckArguments& check, const settings::Config& config,
                               const std::atomic<bool>& stop) {
  JEV_TRY(evidence, check.files.paths.empty() ? run::Evidence()
                                              : run::read_evidence(check.files, config, stop));
  if (check.text) {
    evidence.documents.push_back({.text = std::move(*check.text)});
  }
  run::Claims claims = run::Claims::of(check.claims);
  if (const auto& path = check.document_path) {
    JEV_TRY(document, read_claims_document(*path, config, stop));
    claims.document = std::move(document);
    evidence.leave_out(io::to_path(*path).lexically_normal(), config.files);
  }
  JEV_TRY(job, run::CheckJob::make(config.rules, claims, std::move(evidence)));
  return PlannedCall{job.plan(), [job, is_list = check.is_list](const Receipt& receipt) {
                       return output::encode_checked(job.result(), is_list, receipt);
                     }};
}

Result<CheckArguments> decode_claims(const input::Field& arguments, bool has_files) {
  JEV_TRY(subject, has_files ? arguments.one_of({"claim", "claims", "document_path"})
                             : arguments.one_of({"claim", "claims"}));
  if (subject == "claims") {
    JEV_TRY(claims, arguments[subject].strings());
    return CheckArguments{.claims = std::move(claims), .is_list = true};
  }
  JEV_TRY(text, arguments[subject].string());
  return subject == "claim" ? CheckArguments{.claims = {std::move(text)}}
                            : CheckArguments{.document_path = std::move(text), .is_list = true};
}

}  // namespace

Result<DecodedCall> decode_check(const input::Field& arguments, const settings::Config& config) {
  JEV_TRY(source, choose_source(arguments,
                                {.sources = {"evidence", "evidence_path"},
                                 .others = {"claim", "claims"},
                                 .with_files = {"exclude", "document_path"},
                                 .may_combine = true},
                                config));
  JEV_TRY(check, decode_claims(arguments, !config.files.roots.empty()));
  JEV_TRY(exclude, arguments["exclude"].one_or_more_strings());
  if (source == "evidence" && !exclude.empty()) {
    return fail("exclude is only for evidence_path; remove it");
  }
  check.files.exclude = std::move(exclude);
  if (source == "evidence" || arguments["evidence"].is_filled()) {
    JEV_TRY(text, arguments["evidence"].string());
    check.text = std::move(text);
  }
  if (source == "evidence_path") {
    JEV_TRY(paths, arguments[source].one_or_more_strings());
    if (paths.empty()) {
      return fail("evidence_path is empty; give a file, a folder or a glob");
    }
    check.files.paths = std::move(paths);
  }
  const bool reads_files = source == "evidence_path" || check.document_path;
  return DecodedCall{reads_files,
                     [check = std::move(check)](const settings::Config& settings,
                                                const std::atomic<bool>& stop) mutable {
                       return plan_check(check, settings, stop);
                     }};
}

}  // namespace jevcore::tools
