#pragma once

#include "output/result_json.hpp"
#include "run/ask_job.hpp"
#include "run/conditions.hpp"

#include <string_view>

namespace jevcore::output {

/// The result of jev_ask about one state.
Json encode_asked(const Answers& answers, const Receipt& receipt);
/// The result of jev_ask about items, which drains the finished job. `header` may be empty.
Json encode_asked_items(run::AskJob& job, const run::Conditions& where, const std::string& header,
                        const Receipt& receipt);

/// Adds `pack`, if the plan was to be packed.
void append_self_check(Json& fields, const judge::AskPlan& plan);
Json encode_summary(const run::Tally& tally);
/// A row with all of each answer, as a command prints it.
Json encode_full_row(const run::Row& row, std::string_view provider);

}  // namespace jevcore::output
