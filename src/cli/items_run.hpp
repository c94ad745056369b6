#pragma once

#include "cli/execution.hpp"
#include "input/list_source.hpp"
#include "run/ask_job.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace jevcore::cli {

/// One run of the list that `--items` names, from its source through the job to a sink. Items are
/// read only a little ahead of their answers, so memory does not grow with the list.
class ItemsRun final : private Feeder {
public:
  struct Options {
    /// Columns that stay on the machine, and reach the sink in each row's origin.
    std::vector<std::string> withheld;
    /// Whether the sink needs every cell of a row.
    bool keeps_whole = false;
    /// Sees every item before anything is sent, and again in its turn. False leaves
    /// the item out, and an error ends the run.
    std::function<Result<bool>(const input::Item&)> admits;
  };

  struct End {
    Receipt receipt;
    /// Why the run did not reach the end of the list, or got no answer at all.
    std::optional<Error> failure;
  };

  /// A fault in the questions or in a file is found here, before anything is sent.
  static Result<std::unique_ptr<ItemsRun>> open(const Ask& command,
                                                run::AskJob::Questions questions,
                                                run::Engine& engine, Options options);

  ItemsRun(const Ask& command, run::AskJob job, std::unique_ptr<input::ListSource> source,
           run::Engine& engine, Options options);

  /// Gives nothing after --dry-run or --estimate, which leave `sink` alone.
  Result<std::optional<End>> run_into(run::RowSink& sink);

  const input::ListSource& source() const { return *source_; }
  const run::Tally& tally() const { return job_.tally(); }

private:
  Result<Turn> feed() override;
  std::size_t done() const override { return tally().items() + passed_over_; }
  std::optional<std::size_t> total() const override { return source_->total(); }

  Result<void> add(input::Item item);
  /// Gives `sink` the last rows, and says why the run fell short, if it did.
  Result<std::optional<Error>> finish(const schedule::CallEnd& end, run::RowSink& sink);

  std::string path_;
  RunFlags flags_;
  run::AskJob job_;
  std::unique_ptr<input::ListSource> source_;
  run::Engine* engine_;
  Options options_;
  run::RowSink* sink_ = nullptr;
  std::size_t passed_over_ = 0;
};

}  // namespace jevcore::cli
