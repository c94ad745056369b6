#pragma once

#include "provider/codec.hpp"

#include <functional>

/// How a chat model is made to judge: it is asked for one token, and the probabilities that it
/// gives to the labels are its answer. Its prose is never read.
namespace jevcore::provider {

inline constexpr std::size_t reported_tokens = 20;

/// A message for each noul, and two for any other question, since models favour some letters.
/// `body_for` puts a prompt in a server's own form.
std::vector<Message> first_token_messages(const egress::Request& request,
                                          const std::function<Json(Json chat)>& body_for);

/// Adds the answer to `reply`. `tokens` is the server's list of generated tokens, each with its
/// `top_logprobs`; `written` is the model's message.
std::expected<Reply, Failure> with_first_token(Reply reply, const Message& message,
                                               const Json* tokens, const Json& written);

}  // namespace jevcore::provider
