#include "base/text.hpp"
#include "measure/summary.hpp"
#include "output/evaluate_output.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace jevcore::output {
namespace {

using measure::Evaluation;

/// The report and --json have the rest.
constexpr std::size_t most_labels_displayed = 10;
constexpr std::size_t most_confusions_displayed = 5;

template <class Row>
std::span<const Row> first_rows(const std::vector<Row>& rows, std::size_t most) {
  return std::span(rows).first(std::min(rows.size(), most));
}

/// Names come last on their lines, so that their widths cannot upset the columns.
std::string display_label_figures(const Evaluation& evaluation, const Style& style) {
  const auto labels = evaluation.accuracy.weakest_labels();
  if (labels.empty()) {
    return "";
  }
  const std::string extent =
      labels.size() > most_labels_displayed
          ? fmt::format(" (the weakest {} of {})", most_labels_displayed, labels.size())
          : "";
  std::string text =
      "\n" + style.paint("    rows  precision  recall    F1  label" + extent, Style::Tone::faint) +
      "\n";
  for (const measure::LabelFigures& figures : first_rows(labels, most_labels_displayed)) {
    text += fmt::format("{:8}  {:>9}  {:>6}  {:.2f}  {}\n", figures.recall.total,
                        measure::percent_or_dash(figures.precision),
                        measure::percent_or_dash(figures.recall), figures.f1(),
                        printable(evaluation.names.at(figures.label)));
  }
  return text;
}

std::string display_confusions(const Evaluation& evaluation, const Style& style) {
  const auto confusions = first_rows(evaluation.accuracy.confusions, most_confusions_displayed);
  if (confusions.empty()) {
    return "";
  }
  std::string text =
      "\n" + style.paint("    rows  commonest confusions: label -> answer", Style::Tone::faint) +
      "\n";
  for (const measure::Confusion& confusion : confusions) {
    text += fmt::format("{:8}  {} -> {}\n", confusion.count,
                        printable(evaluation.names.at(confusion.label)),
                        printable(evaluation.names.at(confusion.answer)));
  }
  return text;
}

}  // namespace

std::string display_evaluation(const Evaluation& evaluation, const Style& style) {
  std::string text = fmt::format("{} ({})\n", printable(evaluation.id), name_of(evaluation.type));
  for (const measure::Fact& fact : measure::facts_of(evaluation)) {
    text += fmt::format("  {:9} {:>7}{}{}\n", fact.name, fact.value,
                        fact.detail.empty() ? "" : "  ", printable(fact.detail));
  }
  text += display_label_figures(evaluation, style) + display_confusions(evaluation, style);
  const std::string finding = measure::finding_of(evaluation);
  if (const auto& threshold = evaluation.threshold) {
    return fmt::format(
        "{}\n{}\nTo use it, give --threshold {} beside --question, or put this in the question:\n  "
        "{}\n",
        text, style.paint(finding, Style::Tone::good), threshold->value,
        measure::line_to_paste(*threshold));
  }
  return fmt::format(
      "{}\n{}\n", text,
      style.paint(finding, evaluation.shortfall ? Style::Tone::bad : Style::Tone::plain));
}

}  // namespace jevcore::output
