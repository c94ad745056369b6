#pragma once

#include "base/json.hpp"
#include "cli/console.hpp"
#include "jevcore/answers.hpp"

#include <string>

/// The tools' result objects, for people. All text that is not ours goes through `printable`.
namespace jevcore::cli {

std::string display_answers(const Json& result, const Style& style);
std::string display_ranking(const Json& result, const Style& style);
std::string display_finding(const Json& result, const Style& style);

std::string receipt_line(const Receipt& receipt);

}  // namespace jevcore::cli
