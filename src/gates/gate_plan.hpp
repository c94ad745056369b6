#pragma once

#include "gates/gate_wording.hpp"
#include "jevcore/answers.hpp"
#include "judge/plan.hpp"
#include "schedule/call_record.hpp"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace jevcore::gates {

/// A tool call that a host is about to make, or has made.
struct GatedCall {
  std::string name;
  Json arguments;
  /// Where relative paths start.
  std::string cwd;
  /// The host's project folder.
  std::string workspace;
  /// It only writes text to files, so nothing in that text is run.
  bool is_edit = false;
  /// Why `arguments` is not all of the call, if it is not.
  std::string left_out;
};

struct GateDecision {
  enum class Kind {
    pass,
    ask,
    deny,
    withhold,   ///< Of a result.
    undecided,  ///< An outage, or the model's doubt. The user may choose to let these pass.
    unjudged,   ///< No model fit for the job saw the whole call. It never passes.
  };
  Kind kind = Kind::undecided;
  std::string reason;
  /// Undecided for want of an answer.
  bool is_outage = false;
  /// For each question that was answered, the highest of any window.
  Json probabilities = Json::object();
};

/// Fixed nouls about a tool call, asked of each window of its one long part. Where the rules doubt
/// the model, its "no" counts only once it has said yes to the gate's known cases.
class GatePlan final : public judge::Plan {
public:
  static Result<std::shared_ptr<GatePlan>> safety(const judge::Rules& rules, const GatedCall& call);
  static Result<std::shared_ptr<GatePlan>> context(const judge::Rules& rules, const GatedCall& call,
                                                   const Json& result);

  GatePlan(const judge::Rules& rules, egress::Feature feature, const GateWording& wording);

  std::size_t size() const override { return tasks_.size(); }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  bool halve(std::size_t task, provider::Failure::Kind why) override;
  void give_up(std::size_t task, const std::string& reason) override;
  void extend() override;

  /// For a finished safety plan.
  GateDecision safety_decision(const schedule::CallEnd& end = {}) const;
  /// For a finished context plan: whether every window is decidedly of no use. An error says why
  /// the model's word cannot be taken.
  Result<bool> found_nothing() const;
  Json probabilities() const;

private:
  using Fields = std::vector<std::pair<egress::Cleared, egress::Cleared>>;

  /// A buried case is as long as the longest window, and so finds a server that cuts in silence.
  enum class Role { window, known_case, buried_case, dropped };
  struct Task {
    Role role;
    egress::Cleared state;
    std::span<const GateQuestion> questions;
    /// Of a window: its part of `text_`.
    Span span;
    std::vector<Answer> answers;
    std::string error;
  };

  Result<void> add_windows(Fields fields, egress::Literal name, const egress::Cleared& long_part);
  void add_window(Span span);
  void add_case(Role role, GateCase known);
  std::size_t most_requests() const;

  /// The names of the questions whose answer `fits` in some task of that role.
  std::string questions_where(Role role, bool (*fits)(const Answer&)) const;
  /// The first error among the tasks of that role.
  std::string error_among(Role role) const;
  std::string why_not_shown(const schedule::CallEnd& end) const;
  std::string why_not_trusted() const;
  std::string why_not_tried() const;

  egress::Feature feature_;
  const GateWording* wording_;
  /// What every window repeats, and last the long part's name.
  Fields fields_;
  egress::ClearedText text_;
  std::vector<Task> tasks_;
  /// The known cases that are still to be asked.
  std::vector<GateCase> cases_;
  bool awaits_trial_;
  bool was_content_refused_ = false;
  std::string left_out_;
};

}  // namespace jevcore::gates
