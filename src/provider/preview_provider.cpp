#include "provider/preview_provider.hpp"

namespace jevcore::provider {

void PreviewProvider::start(TransferId id, const egress::Request& request) {
  const Codec& codec = *endpoint_->route.codec;
  const std::uint64_t in_each =
      codec.prompt_tokens + egress::rough_tokens(request.state().json(), 4);
  const std::uint64_t in_questions = egress::rough_tokens(request.questions().json());
  ++tasks;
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
