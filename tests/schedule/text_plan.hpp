#pragma once

#include "judge/plan.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace jevcore::test {

/// The least plan that can halve and extend, for tests of the scheduler alone: one question about
/// each text. It notes how every task ended.
class TextPlan : public judge::Plan {
public:
  enum class End { open, answered, halved, failed, unsent };

  TextPlan(const judge::Rules& rules, const std::vector<std::string>& texts) : Plan(rules) {
    for (const std::string& text : texts) {
      add(text);
    }
  }

  /// "<name> 0", "<name> 1" and so on, each padded to `size`.
  static std::vector<std::string> numbered(std::size_t count, std::string_view name = "text",
                                           std::size_t size = 0) {
    std::vector<std::string> texts(count);
    for (std::size_t i = 0; i < count; ++i) {
      do {
        texts[i] += fmt::format("{} {}.{} ", name, i, texts[i].size());
      } while (texts[i].size() < size);
      texts[i].resize(size == 0 ? texts[i].size() : size);
    }
    return texts;
  }

  std::vector<End> ends;
  /// Added by `extend`.
  std::vector<std::string> later;
  std::size_t reserved = 0;
  bool is_open = false;

  void add(const std::string& text) {
    texts_.push_back(text);
    states_.push_back(redact().string(text).value());
    ends.push_back(End::open);
  }

  std::size_t count(End end) const { return std::ranges::count(ends, end); }

  std::size_t size() const override { return states_.size(); }
  bool awaits_input() const override { return is_open; }
  std::size_t reserved_requests() const override { return reserved; }

  Result<egress::Request> request(std::size_t task) const override {
    return egress::Request::make(rules().limits, egress::Feature::ask, states_[task], questions_);
  }

  bool accept(std::size_t task, const provider::Reply& reply) override {
    end(task, End::answered);
    return reply.answers.front().has_value();
  }

  bool halve(std::size_t task, provider::Failure::Kind /*why*/) override {
    const std::string text = texts_[task];
    if (constexpr std::size_t shortest = 50; text.size() < 2 * shortest) {
      return false;
    }
    end(task, End::halved);
    add(text.substr(0, text.size() / 2));
    add(text.substr(text.size() / 2));
    return true;
  }

  void give_up(std::size_t task, const std::string& /*reason*/) override { end(task, End::failed); }
  void leave_unsent(std::size_t task, const std::string& /*reason*/) override {
    end(task, End::unsent);
  }

  void extend() override {
    reserved = 0;
    for (const std::string& text : std::exchange(later, {})) {
      add(text);
    }
  }

private:
  void end(std::size_t task, End how) {
    EXPECT_EQ(std::exchange(ends.at(task), how), End::open) << "task " << task << " ended twice";
  }

  std::vector<std::string> texts_;
  std::vector<egress::Cleared> states_;
  egress::Questions questions_{{egress::noul(egress::Literal("q"), egress::Literal("?"))}};
};

}  // namespace jevcore::test
