#include "output/display.hpp"

#include "base/text.hpp"
#include "input/conversion.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::output {
namespace {

using Tone = Style::Tone;

/// As `path:line`, which editors open.
std::string place_of(std::string_view path, Lines lines, const Style& style) {
  // The lines of a document's text are not to be found in the document.
  if (input::converter_for(path) != nullptr) {
    return printable(path);
  }
  if (path.empty()) {
    return lines.first == lines.last ? fmt::format("line {}", lines.first)
                                     : fmt::format("lines {}-{}", lines.first, lines.last);
  }
  return fmt::format("{}:{}{}", printable(path), lines.first,
                     lines.first == lines.last
                         ? ""
                         : style.paint(fmt::format(" (to {})", lines.last), Tone::faint));
}

std::string headline(const Answer& answer) {
  if (answer.score) {
    return fmt::format("{:.2f} on 0-{}", *answer.score, answer.legend.size() - 1);
  }
  return printable(answer.choice.value_or(std::string(name_of(answer.band))));
}

std::string display_answer(const Answer& answer, const Style& style) {
  if (!answer.is_sound()) {
    return fmt::format("{}: {} ({})\n", printable(answer.id),
                       style.paint(name_of(answer.status), Tone::bad), printable(answer.reason));
  }
  const Tone tone = answer.status == Status::decided ? Tone::good : Tone::doubtful;
  std::string text =
      fmt::format("{}: {} ({}{})\n", printable(answer.id), style.paint(headline(answer), tone),
                  name_of(answer.status),
                  answer.confidence ? fmt::format(", confidence {:.2f}", *answer.confidence) : "");
  if (answer.noul) {
    text += fmt::format("  {}  yes\n", style.probability(*answer.noul));
  }
  for (const auto& [label, probability] : answer.probabilities) {
    const std::string meaning =
        answer.score ? ": " + answer.legend.at(parse_whole_number(label).value_or(0)).text : "";
    text += fmt::format("  {}  {}\n", style.probability(probability), printable(label + meaning));
  }
  return text;
}

std::string display_hit(const run::RankResult& result, const Ranking::Entry& hit,
                        std::string_view list, const Style& style) {
  if (result.skipped) {
    std::string places = place_of(result.paths[hit.index], hit.lines, style);
    if (input::converter_for(result.paths[hit.index]) != nullptr) {
      const auto page = result.page_of(hit);
      return page ? fmt::format("{}, page {}", places, *page) : places;
    }
    for (std::size_t i = 1; i < hit.passages.size(); ++i) {
      const auto [first, last] = hit.passages[i].lines;
      places += style.paint(fmt::format(", {} (to {})", first, last), Tone::faint);
    }
    return places;
  }
  const input::Origin& origin = result.candidates[hit.index].origin;
  std::string name = list == "-" ? "" : fmt::format("{}:{}  ", printable(list), origin.line);
  name += origin.id ? printable(*origin.id) + "  " : "";
  return style.paint(name, name.empty() ? Tone::plain : Tone::faint) +
         printable(result.text_of_candidate(hit.index));
}

std::string display_failed(const run::RankResult& result, const Ranking::Failed& group,
                           const Style& style) {
  std::vector<std::string> names;
  names.reserve(group.indexes.size());
  for (const std::size_t index : group.indexes) {
    names.push_back(result.skipped ? result.paths[index]
                                   : fmt::format("line {}", result.candidates[index].origin.line));
  }
  constexpr std::size_t longest_list = 400;
  return fmt::format("{} {} ({}): {}\n", style.paint("not judged", Tone::bad), names.size(),
                     printable(shorten(fmt::to_string(fmt::join(names, ", ")), longest_list)),
                     printable(group.error));
}

std::string painted(Verdict verdict, const Style& style) {
  const Tone otherwise = verdict == Verdict::contradicted ? Tone::bad : Tone::doubtful;
  return style.paint(name_of(verdict), verdict == Verdict::supported ? Tone::good : otherwise);
}

std::string display_passage(const Finding::Passage& passage, const Style& style) {
  std::string text =
      fmt::format("  {}: {}\n", source_of(passage, style), painted(passage.verdict, style));
  for (const std::string_view line : split(passage.quote, "\n")) {
    text += fmt::format("    {} {}\n", style.paint("|", Tone::faint), printable(line));
  }
  return text;
}

/// `claim` is printable, and empty where there is only one.
std::string display_finding(const Finding& finding, std::string_view claim, const Style& style) {
  std::string text =
      fmt::format("{}{}{}\n", painted(finding.verdict, style), claim.empty() ? "" : ": ", claim);
  for (const auto& [name, probability] : {std::pair{"supports", finding.supports},
                                          {"contradicts", finding.contradicts},
                                          {"sufficient", finding.sufficient}}) {
    if (probability) {
      text += fmt::format("  {}  {}\n", style.probability(*probability), name);
    }
  }
  for (const auto& passage : finding.passages.value_or(std::vector<Finding::Passage>{})) {
    text += display_passage(passage, style);
  }
  if (!finding.reason.empty()) {
    text += fmt::format("  {}: {}\n", style.paint("reason", Tone::doubtful), finding.reason);
  }
  if (!finding.error.empty()) {
    text +=
        fmt::format("  {}: {}\n", style.paint("not judged", Tone::bad), printable(finding.error));
  }
  return text;
}

}  // namespace

std::string display_answers(const Answers& answers, const Style& style) {
  std::string text;
  for (const Answer& answer : answers.answers) {
    text += display_answer(answer, style);
  }
  return text;
}

std::string display_ranking(const run::RankResult& result, std::string_view list,
                            const Style& style) {
  std::string text;
  for (const Ranking::Entry& hit : result.ranking.entries) {
    text += fmt::format("{}  {}\n", style.probability(hit.relevance),
                        display_hit(result, hit, list, style));
  }
  for (const Ranking::Failed& group : result.ranking.failed) {
    text += display_failed(result, group, style);
  }
  return text;
}

std::string source_of(const Finding::Passage& passage, const Style& style) {
  std::string place = place_of(passage.path, passage.lines, style);
  if (!passage.page || !passage.last_page) {
    return place;
  }
  return passage.page == passage.last_page
             ? fmt::format("{}, page {}", place, *passage.page)
             : fmt::format("{}, pages {}-{}", place, *passage.page, *passage.last_page);
}

std::string display_findings(const run::CheckResult& result, bool is_list, const Style& style) {
  if (!is_list) {
    return display_finding(result.findings.front(), "", style);
  }
  std::string text;
  std::vector<std::string> counts;
  for (const Verdict verdict : {Verdict::contradicted, Verdict::conflicted, Verdict::unknown,
                                Verdict::undecided, Verdict::insufficient, Verdict::supported}) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
      if (result.findings[i].verdict == verdict) {
        const run::Claim& claim = result.claims[i];
        const std::string line = result.is_document ? fmt::format(" (line {})", claim.line) : "";
        text += display_finding(
            result.findings[i],
            printable(claim.text) + style.paint(line, line.empty() ? Tone::plain : Tone::faint),
            style);
        ++count;
      }
    }
    if (count > 0) {
      counts.push_back(fmt::format("{} {}", count, painted(verdict, style)));
    }
  }
  return text +
         fmt::format("{}: {}\n", counted(result.findings.size(), "claim"), fmt::join(counts, ", "));
}

std::vector<std::string> summary_lines(const run::Tally& tally) {
  std::vector<std::string> lines;
  for (const run::Tally::Counts& counts : tally.by_question()) {
    std::vector<std::string> parts;
    for (const auto& [label, count] : counts.named()) {
      if (count > 0) {
        parts.push_back(fmt::format("{} {}", label, count));
      }
    }
    lines.push_back(fmt::format("{}, of {}: {}", counts.question.id, counted(tally.items(), "item"),
                                fmt::join(parts, ", ")));
  }
  return lines;
}

}  // namespace jevcore::output
