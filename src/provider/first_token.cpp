#include "provider/first_token.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace jevcore::provider {
namespace {

/// Without I, with which a model begins a sentence about itself.
constexpr std::string_view option_letters = "ABCDEFGHJKLMNOPQRSTU";
static_assert(option_letters.size() == reported_tokens);

/// For each letter, the option that it stands for. No option has the same letter in both orders.
std::vector<std::size_t> options_by_letter(std::size_t count, std::size_t ordering) {
  std::vector<std::size_t> order(count);
  std::ranges::generate(order, [next = std::size_t{0}]() mutable { return next++; });
  if (ordering == 1) {
    std::ranges::reverse(order);
    if (count % 2 == 1 && count > 1) {
      std::swap(order[count / 2], order[count / 2 + 1]);
    }
  }
  return order;
}

std::string option_line(const egress::Option& option) {
  std::string line = option.label.is_null() ? "" : option.label.text();
  if (!option.description.is_null()) {
    line += (line.empty() ? "" : ": ") + option.description.text();
  }
  // A line break could make the rest look like another option.
  std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
  return line;
}

/// The state comes first, so that a server reuses its work on it for every question.
std::string prompt_for(std::string_view state, const egress::Question& question,
                       std::size_t ordering) {
  std::string prompt = fmt::format("{}\n\n{}\n", state, instructions_with_sides(question));
  if (question.type == QuestionType::noul) {
    return prompt + "Answer Yes or No.";
  }
  const auto order = options_by_letter(question.options.size(), ordering);
  for (std::size_t i = 0; i < order.size(); ++i) {
    prompt +=
        fmt::format("{}. {}\n", option_letters.at(i), option_line(question.options[order[i]]));
  }
  return prompt + "Answer with the letter of the best option only.";
}

/// The place of the label that a token spells; for a noul, yes and then no.
std::optional<std::size_t> label_of(std::string_view token, const egress::Question& question,
                                    std::span<const std::size_t> order) {
  token = trim(token);
  token.remove_suffix(token.ends_with('.') ? 1 : 0);
  if (question.type == QuestionType::noul) {
    const std::string word = ascii_lower(token);
    return word == "yes" || word == "no" ? std::optional<std::size_t>(word == "no" ? 1 : 0)
                                         : std::nullopt;
  }
  const std::size_t letter = token.size() == 1 ? option_letters.find(token) : order.size();
  return letter < order.size() ? std::optional(order[letter]) : std::nullopt;
}

std::unexpected<Failure> unusable_logprobs(std::string_view what) {
  return std::unexpected(Failure{
      Failure::Kind::fatal, fmt::format("the server gave {}", what),
      "The chat route reads top_logprobs, never prose. Use a server that gives 20 of them, such as "
      "Ollama 0.12.11 or later, llama.cpp or vLLM, and a model that answers without thinking "
      "first."});
}

/// The probabilities of the tokens that a server reported, gathered by label.
struct LabelShares {
  std::vector<double> by_label;
  std::size_t tokens = 0;
  double of_all_tokens = 0;
};

LabelShares shares_in(const Json& top_logprobs, const Message& message) {
  // Some servers write -9999 for every token but the chosen one, which would look like certainty.
  constexpr double placeholder = -1000;
  const egress::Question& question = message.questions.front();
  const auto order = options_by_letter(
      question.type == QuestionType::noul ? 2 : question.options.size(), message.ordering);
  LabelShares shares{std::vector<double>(order.size())};
  for (const Json& entry : top_logprobs) {
    const double logprob = number_in(entry, "logprob").value_or(placeholder);
    if (logprob <= placeholder) {
      continue;
    }
    const double probability = std::exp(std::min(logprob, 1.0));
    ++shares.tokens;
    shares.of_all_tokens += probability;
    if (const auto label = label_of(text_member(entry, "token"), question, order)) {
      shares.by_label[*label] += probability;
    }
  }
  return shares;
}

Distribution normalised(QuestionType type, std::vector<double> shares) {
  const double mass = std::reduce(shares.begin(), shares.end());
  for (double& share : shares) {
    share = mass > 0 ? share / mass : 1 / static_cast<double>(shares.size());
  }
  Distribution distribution = distribution_over(type, shares);
  distribution.label_mass = std::round(mass * 10'000) / 10'000;
  return distribution;
}

}  // namespace

std::vector<Message> first_token_messages(const egress::Request& request,
                                          const std::function<Json(Json chat)>& body_for) {
  const std::string state = request.state().text();
  const auto questions = request.questions().list();
  std::vector<Message> messages;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const std::size_t orderings = questions[i].type == QuestionType::noul ? 1 : 2;
    for (std::size_t ordering = 0; ordering < orderings; ++ordering) {
      const Json turn{{"role", "user"}, {"content", prompt_for(state, questions[i], ordering)}};
      messages.push_back({dump(body_for(Json::array({turn}))), questions.subspan(i, 1), ordering});
    }
  }
  return messages;
}

std::expected<Reply, Failure> with_first_token(Reply reply, const Message& message,
                                               const Json* tokens, const Json& written) {
  const bool has_token = tokens != nullptr && tokens->is_array() && !tokens->empty();
  const Json* top = has_token ? member(tokens->front(), "top_logprobs") : nullptr;
  const auto is_blank = [&](std::string_view key) { return text_member(written, key).empty(); };
  if (!is_blank("thinking") || !is_blank("reasoning") || !is_blank("reasoning_content")) {
    return unusable_logprobs("the start of the model's thoughts, in place of an answer's logprobs");
  }
  if (!has_token && is_blank("content")) {
    reply.answers.emplace_back(
        std::unexpected(NoAnswer{.reason = "the model wrote nothing, and no logprobs came"}));
    return reply;
  }
  if (top == nullptr || !top->is_array() || top->empty()) {
    return unusable_logprobs("no logprobs");
  }
  LabelShares shares = shares_in(*top, message);
  if (shares.tokens < 2 || shares.of_all_tokens > 1.05) {
    return unusable_logprobs("placeholders for logprobs");
  }
  // An option that the list had no room for may have much of what is left.
  if (shares.tokens < shares.by_label.size() && shares.of_all_tokens < 0.99) {
    return unusable_logprobs(
        fmt::format("logprobs for only {} tokens, and the question has {} options", shares.tokens,
                    shares.by_label.size()));
  }
  const egress::Question& question = message.questions.front();
  reply.answers.push_back(
      validated(question, normalised(question.type, std::move(shares.by_label))));
  return reply;
}

}  // namespace jevcore::provider
