#pragma once

#include "base/lexical.hpp"
#include "base/windowing.hpp"

#include <string_view>
#include <vector>

namespace jevcore::judge {

/// The few sentences of `span` that are most about the claim. Each has a third of its words, and
/// two of them if it has two: on long evidence, that let the fewest unrelated texts pass for the
/// contradictions that it kept.
std::vector<Span> sentences_touching(const LexicalQuery& claim, std::string_view text, Span span);

/// The sentence of `span` that is most about the claim, and the text on either side of it. One
/// long sentence gives its halves, and a short one nothing.
std::vector<Span> split_at_likeliest(const LexicalQuery& claim, std::string_view text, Span span);

}  // namespace jevcore::judge
