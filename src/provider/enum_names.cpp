#include "jevcore/answers.hpp"

#include <array>

namespace jevcore {
namespace {

template <class Enum, class... Names>
std::string_view pick(Enum value, Names... names) {
  return std::array{std::string_view(names)...}.at(static_cast<std::size_t>(value));
}

}  // namespace

std::string_view name_of(QuestionType type) {
  return pick(type, "noul", "choice", "score");
}

std::string_view name_of(Status status) {
  return pick(status, "decided", "undecided", "invalid", "missing");
}

std::string_view name_of(Band band) {
  return pick(band, "yes", "no", "uncertain");
}

std::string_view name_of(Verdict verdict) {
  return pick(verdict, "supported", "contradicted", "conflicted", "insufficient", "undecided",
              "unknown");
}

}  // namespace jevcore
