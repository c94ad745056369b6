#pragma once

#include "input/item.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::input {

struct Sentence {
  /// On one line, without its markup.
  std::string text;
  /// Of the line on which it starts, in bytes.
  std::size_t offset = 0;
};

/// The sentences of a document's paragraphs and list items, and each row of its tables. Headings
/// and code have none. Unless the file's name says Markdown, what is indented is prose.
std::vector<Sentence> sentences_of_document(std::string_view name, std::string_view text);

/// Whether the lines of a list seem to break in the middle of sentences.
bool looks_like_wrapped_prose(std::span<const Item> lines);

}  // namespace jevcore::input
