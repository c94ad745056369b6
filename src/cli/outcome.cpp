#include "cli/outcome.hpp"

#include "cli/complaint.hpp"
#include "output/terminal.hpp"

namespace jevcore::cli {

Result<void> print_json(const Json& result) {
  return output::print(printable(dump(result)) + "\n");
}

void log_skipped(const io::Skipped& skipped, const run::Engine& engine) {
  for (const io::Skipped::Group& group : skipped.groups) {
    engine.log().always(fmt::format("passed over {} ({}): {}{}", counted(group.count, "path"),
                                    group.reason, fmt::join(group.paths, ", "),
                                    group.count > group.paths.size() ? ", ..." : ""));
  }
}

int conclude(const Receipt& receipt, std::size_t incomplete, int by_answers,
             const run::Engine& engine) {
  if (incomplete > 0) {
    return complain(fmt::format("the result is incomplete: {} went unjudged", incomplete));
  }
  if (receipt.synthetic && !engine.config().is_route_named) {
    engine.log().always(
        "no key was found, so the exit status is 3. Set TYPESAFE_API_KEY or OPENROUTER_API_KEY "
        "for real answers, or JEV_PROVIDER=mock to accept synthetic ones");
    return exit_status::inconclusive;
  }
  return by_answers;
}

}  // namespace jevcore::cli
