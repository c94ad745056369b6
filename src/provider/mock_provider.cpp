#include "provider/mock_provider.hpp"

#include "provider/route.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace jevcore::provider {
namespace {

/// FNV-1a, because std::hash differs between platforms.
std::uint64_t hash_of(std::string_view text, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const char byte : text) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  }
  return hash;
}

/// From 4100 to 5900. The high bits of the hash are the well mixed ones.
std::uint64_t middling(std::uint64_t hash) {
  return 4100 + (hash_of("mix", hash) >> 32U) % 1801;
}

/// Integer arithmetic up to the last division keeps every digit the same on every platform.
double share(std::uint64_t part, std::uint64_t whole) {
  const std::uint64_t ten_thousandths = (part * 10'000 + whole / 2) / whole;
  return static_cast<double>(ten_thousandths) / 10'000;
}

Distribution synthetic_answer(const egress::Question& question, std::uint64_t hash) {
  if (question.type == QuestionType::noul) {
    return {.noul = share(middling(hash), 10'000)};
  }
  const bool is_score = question.type == QuestionType::score;
  std::vector<std::uint64_t> weights;
  for (const egress::Option& option : question.options) {
    const std::string key = is_score ? std::to_string(weights.size()) : option.label.text();
    weights.push_back(middling(hash_of(key, hash)));
  }
  const std::uint64_t total = std::reduce(weights.begin(), weights.end());
  Distribution answer;
  std::uint64_t levels = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    answer.probabilities.emplace_back(share(weights[i], total));
    levels += i * weights[i];
  }
  if (is_score) {
    answer.score = share(levels, total);
  } else {
    answer.choice = std::ranges::max_element(weights) - weights.begin();
  }
  return answer;
}

}  // namespace

void MockProvider::start(TransferId id, const egress::Request& request) {
  const std::uint64_t state = hash_of(request.state().json());
  Reply reply{.model = std::string(mock_model)};
  for (const egress::Question& question : request.questions().list()) {
    reply.answers.emplace_back(synthetic_answer(question, hash_of(question.body().json(), state)));
  }
  end(id, std::move(reply));
}

}  // namespace jevcore::provider
