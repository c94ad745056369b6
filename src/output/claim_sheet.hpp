#pragma once

#include "output/sheet_file.hpp"
#include "run/check_job.hpp"

#include <memory>
#include <string>
#include <vector>

/// A sheet with a row for each claim: its verdict, its sources and their quotes.
namespace jevcore::output {

/// Writes the header. Whatever can be refused is refused here, before anything is sent.
Result<std::unique_ptr<SheetFile>> begin_claim_sheet(const std::string& out,
                                                     const std::vector<std::string>& input_paths,
                                                     const std::vector<run::Claim>& claims);

/// Writes the rows, and makes the file appear.
Result<void> finish_claim_sheet(SheetFile& sheet, const run::CheckResult& result, bool synthetic);

}  // namespace jevcore::output
