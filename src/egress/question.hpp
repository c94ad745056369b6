#pragma once

#include "egress/cleared.hpp"
#include "jevcore/questions.hpp"

#include <memory>
#include <span>
#include <vector>

namespace jevcore::egress {

/// An option of a choice, a side of a noul, or a level of a score, which has no label.
struct Option {
  Cleared label = Cleared::null();
  Cleared description = Cleared::null();
};

/// A question that may leave the machine.
struct Question {
  Cleared id;
  QuestionType type = QuestionType::noul;
  Cleared instructions;
  /// A noul has none, or "true" and then "false".
  std::vector<Option> options;

  /// All but the id, as System One writes it.
  Cleared body() const;
  /// What it adds to the size of a request's questions.
  std::size_t size() const;
};

Question noul(Cleared id, Cleared instructions);
/// With both sides spelled out.
Question noul(Cleared id, Cleared instructions, Literal if_true, Literal if_false);

/// The questions of one request. Copies share them, since every row of a list has the same.
class Questions {
public:
  Questions(std::vector<Question> list);

  std::span<const Question> list() const { return shared_->list; }
  /// As System One writes them. On every route, caps count this form and the store digests it.
  const std::string& json() const { return shared_->canonical.json(); }
  std::size_t size() const { return shared_->canonical.size(); }

private:
  struct Shared {
    std::vector<Question> list;
    Cleared canonical;
  };

  std::shared_ptr<const Shared> shared_;
};

}  // namespace jevcore::egress
