// Long text with marks in it, and a model that judges by them.
#pragma once

#include "judge/check/check_plan.hpp"
#include "judge/rank/rank_plan.hpp"
#include "judge/rank/search_plan.hpp"
#include "judge/simulation.hpp"

#include <map>

namespace jevcore::test {

using Marks = std::map<std::size_t, std::string>;
using Passages = std::vector<Finding::Passage>;

inline std::string minutes(std::size_t lines, const Marks& marks = {}) {
  std::string text;
  for (std::size_t line = 1; line <= lines; ++line) {
    const auto mark = marks.find(line);
    text +=
        mark == marks.end()
            ? fmt::format("Entry {}: the committee reviewed the schedule and left it as it was.\n",
                          line)
            : mark->second + "\n";
  }
  return text;
}

/// What a question is about: the candidate that it names, or the evidence.
inline std::string text_asked_about(const Seen& seen, const std::string& id) {
  if (seen.state.is_string()) {
    return text_of(seen.state);
  }
  return text_of(seen.state.contains("evidence") ? seen.state.at("evidence")
                                                 : seen.state.at("candidates").at(id));
}

/// A claim or query that holds <n> is supported by FOR<n>, and contradicted by AGAINST<n>.
inline Scripted by_marks(const Seen& seen, bool mistakes_silence = false) {
  Scripted reply{.model = "marks", .answers = Json::object()};
  for (const auto& [id, question] : members_of(seen.questions)) {
    const std::string asked = text_of(question.at("instructions")) +
                              std::string(text_member(seen.state, "claim")) +
                              std::string(text_member(seen.state, "query"));
    const auto open = std::min(asked.find('<'), asked.size());
    const std::string tag = asked.substr(open, asked.find('>') + 1 - open);
    const std::string text = text_asked_about(seen, id);
    const bool pro = text.contains("FOR" + tag);
    const bool con = text.contains("AGAINST" + tag) || (mistakes_silence && !pro);
    if (question.at("type") == "noul") {
      const bool yes = (pro && !id.contains("contradicts")) || (con && !id.contains("supports"));
      append(reply.answers, id, {{"type", "noul"}, {"noul", yes ? 0.97 : 0.03}});
      continue;
    }
    const std::array by_sides{2, 0, 1, 3};
    const auto chosen =
        std::next(question.at("criteria").begin(), by_sides.at((pro ? 1 : 0) + (con ? 2 : 0)));
    append(reply.answers, id,
           {{"type", "choice"}, {"choice", chosen.key()}, {"probabilities", {{chosen.key(), 1}}}});
  }
  return reply;
}

class MarkedText : public testing::TestWithParam<judge::Wording> {
protected:
  MarkedText() {
    sim.rules.wording = GetParam();
    sim.rules.limits.has_subject_in_question = GetParam() == judge::Wording::plain;
    sim.respond = [](const Seen& seen) { return by_marks(seen); };
  }

  std::vector<Finding> check(const std::vector<std::string>& claims,
                             const std::vector<Document>& evidence) {
    const auto plan = judge::CheckPlan::make(sim.rules, claims, evidence).value();
    receipt = sim.run(plan).receipt;
    return plan->result();
  }

  Finding check(const std::string& claim, const std::string& evidence) {
    return check({claim}, {{.text = evidence}}).at(0);
  }

  Ranking rank(const std::string& query, const std::vector<judge::SearchedFile>& files,
               const RankOptions& options = {}) {
    const auto plan = judge::SearchPlan::make(sim.rules, query, files, options).value();
    receipt = sim.run(plan).receipt;
    return plan->result();
  }

  static Passages passages_of(const Finding& finding) {
    return finding.passages.value_or(Passages{});
  }

  static auto pointing_at(std::size_t line, const std::string& quoted) {
    using testing::Field;
    return testing::AllOf(Field(&Finding::Passage::lines, testing::Truly([line](Lines lines) {
                            return lines.first <= line && line <= lines.last &&
                                   lines.last < lines.first + 8;
                          })),
                          Field(&Finding::Passage::quote, HasSubstr(quoted)));
  }

  Simulation sim{{.timeout = Millis(10'000'000), .cache_lifetime = Millis(10'000'000)}};
  Receipt receipt;
};

}  // namespace jevcore::test
