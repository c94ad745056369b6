#include "provider/codec.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace jevcore::provider {
namespace {

std::optional<std::uint64_t> token_count(const Json& usage, std::string_view key) {
  constexpr std::uint64_t most = 1'000'000'000;
  const Json* count = member(usage, key);
  return count != nullptr && count->is_number_unsigned() && count->get<std::uint64_t>() <= most
             ? std::optional(count->get<std::uint64_t>())
             : std::nullopt;
}

}  // namespace

Reply reply_with_usage(const Json& body, const Json* usage, std::string_view input_tokens,
                       std::string_view output_tokens) {
  Reply reply{.model = std::string(text_member(body, "model"))};
  if (usage != nullptr) {
    reply.input_tokens = token_count(*usage, input_tokens);
    reply.output_tokens = token_count(*usage, output_tokens);
    if (const auto cost = number_in(*usage, "cost"); cost && *cost >= 0 && *cost < 1000) {
      reply.cost_usd = *cost;
    }
  }
  return reply;
}

std::optional<std::size_t> place_of(const egress::Question& question, std::string_view key) {
  const std::string label = json_string(key);
  for (std::size_t place = 0; place < question.options.size(); ++place) {
    if (question.type == QuestionType::score ? key == std::to_string(place)
                                             : label == question.options[place].label.json()) {
      return place;
    }
  }
  return std::nullopt;
}

std::string instructions_with_sides(const egress::Question& question) {
  if (question.type != QuestionType::noul || question.options.empty()) {
    return question.instructions.text();
  }
  return fmt::format("{}\nYes means: {}\nNo means: {}", question.instructions.text(),
                     question.options.front().description.text(),
                     question.options.back().description.text());
}

}  // namespace jevcore::provider
