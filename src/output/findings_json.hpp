#pragma once

#include "output/result_json.hpp"
#include "run/check_job.hpp"

namespace jevcore::output {

/// The result of jev_check: a row for each claim if `is_list`, or else the one claim's fields.
Json encode_checked(const run::CheckResult& result, bool is_list, const Receipt& receipt);

}  // namespace jevcore::output
