#pragma once

#include "cli/execution.hpp"
#include "io/file_walk.hpp"

#include <optional>

/// What the commands that judge have in common at their end.
namespace jevcore::cli {

/// Says of an error in making a job that nothing was sent.
template <class Job>
Result<Job> before_sending(Result<Job> job) {
  return job ? std::move(job) : fail("{}", schedule::unsent(job.error()));
}

Result<void> print_json(const Json& result);
void log_skipped(const io::Skipped& skipped, const run::Engine& engine);

/// The exit status of work that ran to its end: `by_answers`, unless some of it went unjudged or
/// the answers are synthetic.
int conclude(const Receipt& receipt, std::size_t incomplete, int by_answers,
             const run::Engine& engine);

}  // namespace jevcore::cli
