#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// Words as a search sees them, in prose and in names such as `retryAfter` and `MAX_DELAY`.
/// Offsets are in bytes. Bytes that are not UTF-8 are harmless.
namespace jevcore::words {

/// Whether a word begins at `at`. In scripts that are written without spaces, such as Chinese,
/// each character counts as a word.
bool begins_at(std::string_view text, std::size_t at);

/// The end of the word that begins at `begin`.
std::size_t end_of(std::string_view text, std::size_t begin);

/// Whether the text starts with a character of a script that is written without spaces.
bool is_unspaced(std::string_view text);

/// The word under Unicode case folding, with its accents composed: "Straße" is "strasse".
std::string folded(std::string_view word);

/// The folded letters and digits of a text and nothing else, which no layout changes.
std::string spelling(std::string_view text);

/// A folded word without its English ending, so that "retry", "retries" and "retried" are equal.
/// The first two bytes always stay.
std::string stem(std::string word);

/// Whether a folded word is too common in English, Chinese or Japanese to tell texts apart.
bool is_common(std::string_view word);

}  // namespace jevcore::words
