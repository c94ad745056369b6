#pragma once

#include "base/json.hpp"
#include "egress/request.hpp"
#include "provider/failure.hpp"
#include "provider/reply.hpp"

#include <expected>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::provider {

struct Endpoint;

/// One HTTP request's share of a request. It refers to the request's questions.
struct Message {
  std::string body;
  /// The questions that it asks. Messages go in the order of their questions.
  std::span<const egress::Question> questions;

  /// Which of a question's orders of options it has, where there are several.
  std::size_t ordering = 0;
};

/// Nothing if the body is not a reply in the protocol. A reply has an answer for each of the
/// message's questions, and its `model` as the server wrote it.
using Decoded = std::optional<std::expected<Reply, Failure>>;

/// A protocol: how a request is written, and how a 2xx response to it is read. It does no I/O.
struct Codec {
  /// For errors.
  std::string_view name;
  std::string (*url)(const Endpoint& endpoint);
  /// Where several messages ask one question, their answers are averaged.
  std::vector<Message> (*encode)(const Endpoint& endpoint, const egress::Request& request);
  Decoded (*decode)(const Endpoint& endpoint, const Message& message, const Json& body);
  /// Roughly what the server's own prompt adds to each message, for estimates.
  std::uint64_t prompt_tokens = 0;
  /// Each question takes a message of its own.
  bool asks_singly = false;
};

extern const Codec system_one_codec;
extern const Codec decisions_codec;
extern const Codec chat_codec;
extern const Codec ollama_codec;

/// The model, and the counts of tokens under those names in `usage`, which may be null.
Reply reply_with_usage(const Json& body, const Json* usage, std::string_view input_tokens,
                       std::string_view output_tokens);

/// The place of the option with that label or, in a score, of the level with that number.
std::optional<std::size_t> place_of(const egress::Question& question, std::string_view key);

/// The instructions as text, and after them what a noul's yes and no stand for, if it says.
std::string instructions_with_sides(const egress::Question& question);

}  // namespace jevcore::provider
