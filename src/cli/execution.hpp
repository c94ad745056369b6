#pragma once

#include "cli/invocation.hpp"
#include "judge/plan.hpp"
#include "run/engine.hpp"
#include "run/list_run.hpp"

#include <memory>
#include <optional>

/// What a command shows while its plan runs.
namespace jevcore::cli {

/// These run a plan, showing progress, and log the receipt however the run ends. They give nothing
/// after --dry-run or --estimate, which print their own output. After an interrupt they give an
/// error, and main then ends the process as the signal would have.

/// For a plan that is complete from the start. It fails if no request succeeded.
Result<std::optional<Receipt>> run_whole(const std::shared_ptr<judge::Plan>& plan,
                                         const RunFlags& flags, run::Engine& engine);

struct ListEnd {
  Receipt receipt;
  /// Why the run did not reach the end of the list, or got no answer at all.
  std::optional<Error> failure;
};

Result<std::optional<ListEnd>> run_list(run::ListRun& list, run::RowSink& sink,
                                        const RunFlags& flags, run::Engine& engine);

}  // namespace jevcore::cli
