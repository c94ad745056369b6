#pragma once

#include "base/log.hpp"
#include "io/curl_client.hpp"
#include "io/inbox.hpp"
#include "io/stream_reader.hpp"
#include "provider/preview_provider.hpp"
#include "schedule/scheduler.hpp"
#include "settings/config.hpp"
#include "store/answer_store.hpp"

#include <memory>
#include <span>

namespace jevcore::run {

inline constexpr std::array tool_features{egress::Feature::ask, egress::Feature::rank,
                                          egress::Feature::check, egress::Feature::pack};

void write_to_stderr(std::string_view line);

/// How to reach the configured route: its key, proxy and certificates.
HttpTarget target_of(const settings::Config& config);

/// The scheduler on the configured route and the real clock. Whoever owns it runs the loop: run
/// the inbox's tasks, take input, advance, write output, wait.
class Engine {
public:
  /// Writes the egress report, so that nothing can send without one, and then any warnings.
  Engine(settings::LoadedConfig loaded, std::span<const egress::Feature> running,
         Log::Sink sink = write_to_stderr);

  const settings::Config& config() const { return *config_; }
  /// For work on another thread, which may outlive the engine.
  std::shared_ptr<const settings::Config> shared_config() const { return config_; }
  const Log& log() const { return log_; }
  schedule::Scheduler& scheduler() { return scheduler_; }
  const std::shared_ptr<io::Inbox>& inbox() const { return inbox_; }

  /// Keeps answers in a file beside `output`, so that the same command can carry on after any end.
  /// Does nothing if JEV_STORE names a store, or on the mock.
  Result<void> keep_answers_beside(const io::Path& output);
  /// Removes that file, once the output is complete.
  void discard_kept_answers();

  /// Writes what is left, and makes the store one whole file until it is used again.
  void close_store();
  /// Null unless this is a dry run or an estimate.
  provider::PreviewProvider* preview() { return preview_; }

  void advance();
  /// Sleeps until there is something to advance, something reaches the inbox, or `input` has more.
  void wait(io::StreamReader* input = nullptr);

private:
  std::unique_ptr<provider::Provider> make_provider();
  void use_store(const io::Path& path, std::string name);
  void warn_of_store(const Result<void>& written);

  std::shared_ptr<const settings::Config> config_;
  Log log_;
  std::shared_ptr<io::Inbox> inbox_ = std::make_shared<io::Inbox>();
  io::CurlClient http_;
  provider::PreviewProvider* preview_ = nullptr;
  std::unique_ptr<provider::Provider> provider_;
  std::unique_ptr<store::AnswerStore> store_;
  bool has_warned_of_store_ = false;
  schedule::Scheduler scheduler_;
};

}  // namespace jevcore::run
