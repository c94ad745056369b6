#pragma once

#include "base/lexical.hpp"
#include "base/windowing.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

/// The structure of a text as its blank lines and indentation show it, in any language. Where that
/// misleads, text is only read in a worse order.
namespace jevcore::outline {

inline constexpr std::size_t most_passage_lines = 25;

/// Divides all of a text into sections: functions with their comments, or paragraphs.
std::vector<Span> sections_of(std::string_view text);

/// Covers `span` with passages of at most `most_passage_lines`, whose json_width is at most `room`
/// (64 or more). Only the parts of a line that is too long overlap.
std::vector<Span> passages_of(std::string_view text, Span span, std::size_t room);

/// The lines that name what a section is, such as a function's signature.
std::string headings_of(std::string_view text, Span section);

/// A few lines that stand for a section, in order: its headings, and then those that share most
/// words with the query. None if it is blank.
std::vector<Span> sketch_of(std::string_view text, Span section, const LexicalQuery& query);

}  // namespace jevcore::outline
