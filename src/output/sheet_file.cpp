#include "output/sheet_file.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "input/csv_rows.hpp"
#include "io/output_file.hpp"
#include "output/workbook_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jevcore::output {
namespace {

/// Such as -5, +3, -1.234,50, -1e-3 or -12%.
bool is_plain_number(std::string_view text) {
  const auto take_one_of = [&](std::string_view bytes) {
    const bool is_there = text.find_first_of(bytes) == 0;
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
  };
  const auto take_digits = [&] {
    const auto count = std::min(text.find_first_not_of("0123456789"), text.size());
    text.remove_prefix(count);
    return count > 0;
  };
  take_one_of("+-");
  bool is_number = take_digits();
  while (take_one_of(".,")) {
    is_number = take_digits();
  }
  if (is_number && take_one_of("eE")) {
    take_one_of("+-");
    is_number = take_digits();
  }
  return is_number && (text.empty() || text == "%");
}

/// The cell with a leading `'` if a spreadsheet would run it as a formula.
std::string as_sheet_text(std::string cell) {
  // Excel in East Asia takes the full-width signs too.
  constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  const std::string_view text = trim(cell);
  const auto opens = [&](std::string_view sign) { return text.starts_with(sign); };
  // A dash alone is how people write "nothing", and no formula.
  if (std::ranges::any_of(signs, opens) && text != "-" && !is_plain_number(text)) {
    cell.insert(0, 1, '\'');
  }
  return cell;
}

class SeparatedFile final : public SheetFile {
public:
  SeparatedFile(std::string out, io::OutputFile file, char separator)
      : out_(std::move(out)), file_(std::move(file)), separator_(separator) {}

  Result<void> write(std::span<const Cell> cells, RowStyle /*style*/) override {
    std::vector<std::string> texts;
    texts.reserve(cells.size());
    for (const Cell& cell : cells) {
      texts.push_back(as_sheet_text(cell.text));
    }
    return naming_file(file_.write(input::csv_line(texts, separator_)));
  }

  Result<void> commit() override { return naming_file(file_.commit()); }

private:
  Result<void> naming_file(const Result<void>& result) const {
    return result ? result : sheet_failure(out_, result.error().message);
  }

  std::string out_;
  io::OutputFile file_;
  char separator_;
};

}  // namespace

Cell Cell::of_number(std::optional<double> value) {
  Cell cell(value ? fmt::format("{:.6g}", *value) : "");
  cell.number = parse_decimal(cell.text);
  return cell;
}

std::vector<Cell> text_cells(std::span<const std::string> texts) {
  return {texts.begin(), texts.end()};
}

Result<std::unique_ptr<SheetFile>> SheetFile::create(const std::string& out,
                                                     const std::vector<std::string>& input_paths,
                                                     char csv_separator) {
  const std::string extension = ascii_lower(io::to_text(io::to_path(out).extension()));
  if (extension != ".csv" && extension != ".tsv" && extension != ".xlsx") {
    return sheet_failure(out, "a sheet's name must end in .csv, .tsv or .xlsx");
  }
  JEV_CHECK(require_not_input(out, input_paths));
  auto file = io::OutputFile::create(io::to_path(out));
  if (!file) {
    return sheet_failure(out, file.error().message);
  }
  if (extension == ".xlsx") {
    return create_workbook(out, std::move(*file));
  }
  // Excel reads a file as UTF-8 only if it starts with this, and has no `sep=` line.
  if (const auto marked = file->write(byte_order_mark); !marked) {
    return sheet_failure(out, marked.error().message);
  }
  return std::make_unique<SeparatedFile>(out, std::move(*file),
                                         extension == ".tsv" ? '\t' : csv_separator);
}

std::unexpected<Error> sheet_failure(const std::string& out, std::string_view reason) {
  return fail("cannot write {}: {}", egress::quotable(out, {}, 4096), reason);
}

Result<void> require_not_input(const std::string& out,
                               const std::vector<std::string>& input_paths) {
  const io::Path path = io::to_path(out);
  for (const std::string& input_path : input_paths) {
    const io::Path source = input_path == "-" ? io::standard_input_path() : io::to_path(input_path);
    std::error_code ignored;
    if (std::filesystem::equivalent(path, source, ignored) ||
        std::filesystem::equivalent(io::OutputFile::temporary_of(path), source, ignored)) {
      return sheet_failure(out, "that would replace an input of this command; choose another name");
    }
  }
  return {};
}

}  // namespace jevcore::output
