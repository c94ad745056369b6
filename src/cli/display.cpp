#include "cli/display.hpp"

#include "base/text.hpp"

#include <vector>

namespace jevcore::cli {
namespace {

using Tone = Style::Tone;

std::string shown(const Json& value) {
  return printable(value.is_string() ? text_of(value) : dump(value));
}

std::string shown_lines(const Json& lines) {
  return fmt::format("{}-{}", dump(lines.at(0)), dump(lines.at(1)));
}

std::string headline(const Json& answer) {
  if (const Json* score = member(answer, "score")) {
    return fmt::format("{:.2f} on 0-{}", score->get<double>(), answer.at("legend").size() - 1);
  }
  return shown(answer.at(answer.contains("band") ? "band" : "choice"));
}

std::string display_answer(const std::string& id, const Json& answer, const Style& style) {
  const auto status = text_member(answer, "status");
  if (const Json* reason = member(answer, "reason")) {
    return fmt::format("{}: {} ({})\n", printable(id), style.paint(status, Tone::bad),
                       shown(*reason));
  }
  const Tone tone = status == "decided" ? Tone::good : Tone::doubtful;
  const Json* confidence = member(answer, "confidence");
  std::string text = fmt::format(
      "{}: {} ({}{})\n", printable(id), style.paint(headline(answer), tone), status,
      confidence == nullptr ? "" : fmt::format(", confidence {:.2f}", confidence->get<double>()));
  if (const Json* noul = member(answer, "noul")) {
    text += fmt::format("  {}  yes\n", style.probability(noul->get<double>()));
  }
  if (const Json* probabilities = member(answer, "probabilities")) {
    const Json* legend = member(answer, "legend");
    for (const auto& [label, probability] : members_of(*probabilities)) {
      text +=
          fmt::format("  {}  {}{}\n", style.probability(probability.get<double>()),
                      printable(label), legend == nullptr ? "" : ": " + shown(legend->at(label)));
    }
  }
  return text;
}

Tone tone_of(std::string_view verdict) {
  if (verdict == "supported") {
    return Tone::good;
  }
  return verdict == "contradicted" ? Tone::bad : Tone::doubtful;
}

}  // namespace

std::string display_answers(const Json& result, const Style& style) {
  std::string text;
  for (const auto& [id, answer] : members_of(result.at("answers"))) {
    text += display_answer(id, answer, style);
  }
  return text;
}

std::string display_ranking(const Json& result, const Style& style) {
  std::string text;
  for (const Json& entry : result.at("ranking")) {
    const Json* path = member(entry, "path");
    text += fmt::format(
        "{}  {}\n", style.probability(entry.at("relevance").get<double>()),
        path == nullptr
            ? shown(entry.at("candidate"))
            : shown(*path) + style.paint(":" + shown_lines(entry.at("lines")), Tone::faint));
  }
  for (const Json& group : result.value("failed", Json::array())) {
    text += fmt::format("{} {}: {}\n", style.paint("not judged", Tone::bad),
                        shown(group.at(group.contains("paths") ? "paths" : "indexes")),
                        shown(group.at("error")));
  }
  return text;
}

std::string display_finding(const Json& result, const Style& style) {
  const auto verdict = text_member(result, "verdict");
  std::string text = style.paint(verdict, tone_of(verdict)) + "\n";
  for (const auto& [name, probability] : members_of(result.at("probabilities"))) {
    text += fmt::format("  {}  {}\n", style.probability(probability.get<double>()), name);
  }
  for (const Json& passage : result.value("passages", Json::array())) {
    const auto own = text_member(passage, "verdict");
    text += fmt::format("  lines {}: {}\n", shown_lines(passage.at("lines")),
                        style.paint(own, tone_of(own)));
  }
  if (const Json* error = member(result, "error")) {
    text += fmt::format("  {}: {}\n", style.paint("not judged", Tone::bad), shown(*error));
  }
  return text;
}

std::string receipt_line(const Receipt& receipt) {
  std::vector<std::string> parts;
  if (receipt.synthetic) {
    parts.emplace_back("nothing sent; the answers are synthetic");
  } else {
    parts.push_back(fmt::format("{} ({} bytes) to {}", counted(receipt.requests, "request"),
                                receipt.bytes, receipt.endpoint));
    parts.push_back(fmt::format("{}, {} input tokens", receipt.model, receipt.input_tokens));
  }
  if (receipt.cost_usd) {
    parts.push_back(fmt::format("${:.6f}", *receipt.cost_usd));
  }
  if (receipt.cached > 0) {
    parts.push_back(fmt::format("{} from the cache", receipt.cached));
  }
  for (const auto& [rule, count] : receipt.redactions) {
    parts.push_back(fmt::format("redacted {} {}", count, rule));
  }
  return fmt::format("receipt: {}", fmt::join(parts, "; "));
}

}  // namespace jevcore::cli
