#pragma once

#include "egress/redactor.hpp"
#include "egress/request.hpp"
#include "provider/response.hpp"
#include "support/support.hpp"

#include <string>
#include <vector>

namespace jevcore::test {

inline egress::Cleared cleared(std::string_view text) {
  return egress::Redactor({}).string(text).value();
}

/// A choice among `names`, or a score with them as its levels.
inline egress::Question question_over(std::string_view id, QuestionType type,
                                      const std::vector<std::string>& names = {}) {
  egress::Question question{cleared(id), type, cleared("Which?")};
  for (const std::string& name : names) {
    question.options.push_back(type == QuestionType::score
                                   ? egress::Option{.description = cleared(name)}
                                   : egress::Option{cleared(name)});
  }
  return question;
}

inline egress::Request request_of(std::vector<egress::Question> questions,
                                  std::string_view state = "The state.") {
  return egress::Request::make({}, egress::Feature::ask, cleared(state), std::move(questions))
      .value();
}

/// A response, as the route reads it for the first message of the request.
inline std::expected<provider::Reply, provider::Failure> decode_for(
    const egress::Request& request, const HttpResponse& response,
    const provider::Endpoint& endpoint = {provider::live_route}) {
  const provider::Codec& codec = *endpoint.route.codec;
  return provider::decode_response(response, endpoint, codec,
                                   codec.encode(endpoint, request).front());
}

}  // namespace jevcore::test
