#pragma once

#include "base/result.hpp"
#include "input/conversion.hpp"
#include "io/skipped.hpp"

#include <atomic>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The text of a file that needs a converter. Errors give the reason alone, without the path.
namespace jevcore::input {

struct DocumentText {
  /// UTF-8, with LF line ends.
  std::string text;
  /// Why the text is not all of the document, if it is not.
  std::string gap;
  /// The pages that the gap is about, where they are known.
  std::vector<std::size_t> unread_pages;

  /// Records the gap, so that no claim is supported in spite of it.
  void note_gap(std::string_view path, io::Skipped& skipped) const;
};

enum class Markup { plain, markdown };

/// A workbook gives each of its sheets, hidden or not. A document without any text is an error.
Result<DocumentText> read_document(const Converter& converter, const io::File& file,
                                   std::size_t most_bytes, const std::atomic<bool>& stop,
                                   Markup markup = Markup::plain);

/// The text of any file, converted if its name says so. A gap is an error, and pages are not
/// marked.
Result<std::string> read_whole_text(const io::File& file, std::string_view name,
                                    std::size_t most_bytes, std::string_view encoding,
                                    const std::atomic<bool>& stop, Markup markup = Markup::plain);

/// For a file of a tree that has a converter. What cannot be read goes into `skipped`, or is a
/// whole error if the file `is_named` outright.
Result<std::optional<std::string>> read_found_document(const io::Path& canonical,
                                                       const std::string& shown, bool is_named,
                                                       io::Skipped& skipped,
                                                       const std::atomic<bool>& stop);

/// The lines on which the pages of a PDF's text start. Empty for any other file.
std::vector<std::size_t> page_starts(std::string_view path, std::string_view text);
/// Nothing if there are no pages.
std::optional<std::size_t> page_of(const std::vector<std::size_t>& starts, std::size_t line);

}  // namespace jevcore::input
