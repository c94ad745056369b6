#include "run/check_job.hpp"

#include "input/claims.hpp"
#include "input/document.hpp"
#include "run/reading.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::run {
namespace {

/// The document is redacted whole, since cutting it first could let half a secret through.
Result<std::vector<Claim>> claims_in(const Document& document, egress::Redactor& redactor) {
  JEV_TRY(cleared, redactor.text(document.text));
  auto sentences = input::sentences_of_document(document.path, cleared.view());
  if (sentences.empty()) {
    return fail("the document holds no sentence, outside headings and code");
  }
  std::vector<Claim> claims;
  claims.reserve(sentences.size());
  for (input::Sentence& sentence : sentences) {
    claims.push_back(
        {std::move(sentence.text), cleared.lines({sentence.offset, sentence.offset + 1}).first});
  }
  return claims;
}

}  // namespace

void Evidence::leave_out(const io::Path& file, const io::FileAccess& access) {
  const io::Path start = access.start();
  std::erase_if(documents, [&](const Document& document) {
    std::error_code ignored;
    const bool is_same =
        !document.path.empty() &&
        std::filesystem::equivalent(start / io::to_path(document.path), start / file, ignored);
    if (is_same) {
      skipped.add(io::Skipped::excluded, document.path);
    }
    return is_same;
  });
}

Claims Claims::of(std::span<const std::string> texts) {
  Claims claims;
  for (const std::string& text : texts) {
    claims.listed.push_back({text});
  }
  return claims;
}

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

Result<CheckJob> CheckJob::make(const judge::Rules& rules, const Claims& claims,
                                Evidence evidence) {
  if (evidence.documents.empty()) {
    return fail("there is no evidence; give at least one document besides the claims");
  }
  CheckJob job;
  for (const Document& document : evidence.documents) {
    if (auto starts = input::page_starts(document.path, document.text); !starts.empty()) {
      job.page_starts_[document.path] = std::move(starts);
    }
  }
  const auto source = [&](egress::Redactor& redactor) -> Result<std::vector<std::string>> {
    for (const Json& fields : claims.unsent) {
      redactor.learn(fields);
    }
    JEV_TRY(found, claims.document ? claims_in(*claims.document, redactor) : claims.listed);
    job.claims_ = std::move(found);
    std::vector<std::string> texts(job.claims_.size());
    std::ranges::transform(job.claims_, texts.begin(), &Claim::text);
    return texts;
  };
  JEV_TRY(plan, judge::CheckPlan::make(rules, source, std::move(evidence.documents)));
  for (std::size_t i = 0; i < job.claims_.size(); ++i) {
    job.claims_[i].text = egress::ClearedText::of(plan->claims()[i]).view();
  }
  job.plan_ = std::move(plan);
  job.skipped_ = std::move(evidence.skipped);
  job.is_document_ = claims.document.has_value();
  return job;
}

CheckResult CheckJob::result() const {
  CheckResult result{plan_->result(), skipped_, claims_, is_document_};
  const std::string unread = skipped_.describe_unread();
  for (Finding& finding : result.findings) {
    if (!unread.empty() && finding.verdict == Verdict::supported) {
      finding.verdict = Verdict::unknown;
      finding.error = unread;
    }
    for (Finding::Passage& passage :
         finding.passages ? *finding.passages : std::span<Finding::Passage>()) {
      if (const auto starts = page_starts_.find(passage.path); starts != page_starts_.end()) {
        passage.page = input::page_of(starts->second, passage.lines.first);
        passage.last_page = input::page_of(starts->second, passage.lines.last);
      }
    }
  }
  return result;
}

}  // namespace jevcore::run
