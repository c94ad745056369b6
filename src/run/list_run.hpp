#pragma once

#include "input/list_source.hpp"
#include "run/ask_job.hpp"
#include "run/runner.hpp"
#include "run/sample.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace jevcore::run {

/// One run of a list file, from its source through the job to a sink. Items are read only a little
/// ahead of their answers, so memory does not grow with the list.
///
/// Open it, give it a sink, hand it and its plan to a Runner, and then finish it.
class ListRun final : public Feeder {
public:
  /// Sees every item before anything is sent, and again in its turn. False leaves the item out, and
  /// an error ends the run.
  using Filter = std::function<Result<bool>(const input::Item&)>;

  struct Options {
    input::ListOptions list;
    Filter admits;
    judge::Layout layout = judge::Layout::alone;
    /// If not 0, only so many of the admitted items are taken: random ones, and the same each time.
    std::size_t sample = 0;
    /// An item that is settled keeps the answers that it has, and reaches the sink unsent.
    std::function<bool(const input::Item&)> is_settled;
  };

  /// A fault in the questions or in a file is found here, before anything is sent.
  static Result<std::unique_ptr<ListRun>> open(const std::string& path, Options options,
                                               AskJob::Questions questions, Engine& engine);

  ListRun(std::string path, AskJob job, Filter admits);

  /// It must outlive the run.
  void write_to(RowSink& sink) { sink_ = &sink; }
  Result<Turn> feed() override;
  /// Gives the sink the last rows, and says why the run did not reach the end of the list, or got
  /// no answer at all.
  Result<std::optional<Error>> finish(const schedule::CallEnd& end);

  const std::shared_ptr<judge::AskPlan>& plan() const { return job_.plan(); }
  const input::ListSource& source() const { return *source_; }
  const Tally& tally() const { return job_.tally(); }
  std::size_t done() const { return tally().items() + passed_over_; }

  /// The items that will be asked about. Known only for a list that was surveyed.
  std::optional<std::size_t> expected_items() const;

private:
  Result<void> add(input::Item item);

  std::string path_;
  AskJob job_;
  std::unique_ptr<input::ListSource> source_;
  Filter admits_;
  std::function<bool(const input::Item&)> is_settled_;
  /// Of the items that were admitted in the survey, and in their turn.
  std::size_t surveyed_ = 0;
  std::size_t admitted_ = 0;
  std::optional<Sample> sample_;
  RowSink* sink_ = nullptr;
  std::size_t passed_over_ = 0;
};

}  // namespace jevcore::run
