#pragma once

#include "jevcore/answers.hpp"
#include "output/terminal.hpp"
#include "run/check_job.hpp"
#include "run/rank_job.hpp"
#include "run/tally.hpp"

#include <string>
#include <string_view>
#include <vector>

/// Results, for people. All text that is not ours goes through `printable`.
namespace jevcore::output {

std::string display_answers(const Answers& answers, const Style& style);
/// `list` is the file that the candidates came from, or "-".
std::string display_ranking(const run::RankResult& result, std::string_view list,
                            const Style& style);
/// A list has its contradictions first, and ends with a count for each verdict.
std::string display_findings(const run::CheckResult& result, bool is_list, const Style& style);
/// Its file, with the lines, or the page of a PDF.
std::string source_of(const Finding::Passage& passage, const Style& style);

/// For the log: a line for each question.
std::vector<std::string> summary_lines(const run::Tally& tally);

}  // namespace jevcore::output
