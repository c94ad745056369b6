#pragma once

#include "base/result.hpp"
#include "base/text.hpp"
#include "io/program.hpp"
#include "io/scratch_folder.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

/// The programs that turn documents into text. An error gives a reason that many files may share,
/// and after ": " any detail.
namespace jevcore::input {

struct Converter {
  enum class Kind { pdf, prose, workbook };

  std::string_view extension;
  Kind kind;
  std::string_view program;
  std::string_view how_to_install;
  std::chrono::seconds time_limit{60};
};

inline constexpr std::string_view install_pandoc = "install the package pandoc, 2.15 or later";
inline constexpr auto converters = std::to_array<Converter>({
    {"pdf", Converter::Kind::pdf, "pdftotext", "install the package poppler-utils, or poppler"},
    {"docx", Converter::Kind::prose, "pandoc", install_pandoc},
    {"odt", Converter::Kind::prose, "pandoc", install_pandoc},
    {"rtf", Converter::Kind::prose, "pandoc", install_pandoc},
    {"epub", Converter::Kind::prose, "pandoc", install_pandoc},
    {"xlsx", Converter::Kind::workbook, "xlsx2csv",
     "install the package xlsx2csv, or run pipx install xlsx2csv", std::chrono::seconds(300)},
});

/// Of a document, and of what one program prints for it.
inline constexpr std::size_t max_document_bytes = 256 * mebibyte;

/// By the name's extension, in any case. Null for a file that is read as it is.
const Converter* converter_for(std::string_view file_name);

/// The runs of a converter on one document, under one deadline. They see a private copy, so the
/// file's name cannot pass for an option, nor another file take its place.
class Conversion {
public:
  /// `converter` and `stop` must outlive it.
  static Result<Conversion> begin(const Converter& converter, const io::File& file,
                                  const std::atomic<bool>& stop);

  const Converter& converter() const { return *converter_; }
  const io::Path& copy() const { return copy_; }
  /// Puts a file beside the copy, and gives its path.
  Result<std::string> add_file(std::string_view name, std::string_view content) const;

  /// Gives what the program wrote on standard error, if it succeeded.
  Result<std::string> run(std::vector<std::string> command, const io::OutputSink& output) const;

  /// For work on the document that is done here, under the converter's own deadline.
  Result<void> require_time_left() const;

private:
  Conversion(const Converter& converter, io::ScratchFolder folder, io::Path copy,
             const std::atomic<bool>& stop);

  const Converter* converter_;
  io::ScratchFolder folder_;
  io::Path copy_;
  const std::atomic<bool>* stop_;
  Time deadline_;
};

/// Adds to `text`, and fails where that would pass `most_bytes`.
io::OutputSink appending_to(std::string& text, std::size_t most_bytes);

}  // namespace jevcore::input
