#pragma once

#include "io/output_file.hpp"
#include "output/sheet_file.hpp"

#include <memory>
#include <string>

namespace jevcore::output {

/// An Excel workbook of one sheet, written into `file` in constant memory. `out` is its name.
Result<std::unique_ptr<SheetFile>> create_workbook(const std::string& out, io::OutputFile file);

}  // namespace jevcore::output
