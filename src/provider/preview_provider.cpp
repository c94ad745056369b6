#include "provider/preview_provider.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace jevcore::provider {
namespace {

/// There is no public tokenizer. English takes a token for about four characters, the JSON of
/// questions one for three, and most other scripts one for each.
std::uint64_t tokens_in(std::string_view json, std::uint64_t ascii_per_token) {
  const auto ascii = static_cast<std::uint64_t>(std::ranges::count_if(
      json, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }));
  return ascii / ascii_per_token + (count_characters(json) - ascii);
}

}  // namespace

void PreviewProvider::start(TransferId id, const egress::Request& request) {
  const Codec& codec = *endpoint_->route.codec;
  const std::uint64_t in_each = codec.prompt_tokens + tokens_in(request.state().json(), 4);
  const std::uint64_t in_questions = tokens_in(request.questions().json(), 3);
  for (const Message& message : codec.encode(*endpoint_, request)) {
    if (const auto shown = show ? show(message.body) : Result<void>(); !shown) {
      end(id, std::unexpected(Failure{Failure::Kind::fatal, shown.error().message}));
      return;
    }
    ++requests;
    input_tokens +=
        in_each + in_questions * message.questions.size() / request.questions().list().size();
  }
  end(id, std::unexpected(previewed_failure()));
}

}  // namespace jevcore::provider
