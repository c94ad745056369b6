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

Json synthetic_answer(const Json& question, std::uint64_t hash) {
  const auto type = text_member(question, "type");
  Json answer{{"type", type}};
  if (type == "noul") {
    append(answer, "noul", share(middling(hash), 10'000));
    return answer;
  }
  std::vector<std::string> labels;
  std::vector<std::uint64_t> weights;
  for (const auto& criterion : question.at("criteria").items()) {
    labels.push_back(criterion.key());
    weights.push_back(middling(hash_of(labels.back(), hash)));
  }
  const std::uint64_t total = std::reduce(weights.begin(), weights.end());
  std::uint64_t levels = 0;
  Json probabilities;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    append(probabilities, labels[i], share(weights[i], total));
    levels += i * weights[i];
  }
  const std::string& likeliest = labels[std::ranges::max_element(weights) - weights.begin()];
  append(answer, std::string(type),
         type == "choice" ? Json(likeliest) : Json(share(levels, total)));
  append(answer, "probabilities", std::move(probabilities));
  return answer;
}

}  // namespace

void MockProvider::start(TransferId id, const egress::Request& request, Millis /*time_left*/) {
  const std::uint64_t state = hash_of(request.state().json());
  const Json questions = parse_json(request.questions().json()).value_or(Json::object());
  Reply reply{.model = std::string(mock_model)};
  for (const auto& [name, question] : members_of(questions)) {
    append(reply.answers, name, synthetic_answer(question, hash_of(dump(question), state)));
  }
  ready_.push_back({.id = id, .reply = std::move(reply)});
}

Sent MockProvider::abort(TransferId id) {
  std::erase_if(ready_, [id](const Outcome& outcome) { return outcome.id == id; });
  return {};
}

std::vector<Outcome> MockProvider::collect() {
  return std::exchange(ready_, {});
}

}  // namespace jevcore::provider
