#include "run/engine.hpp"

#include "egress/report.hpp"
#include "provider/http_provider.hpp"
#include "provider/mock_provider.hpp"
#include "provider/response.hpp"
#include "run/embedded.hpp"

#include <utility>

namespace jevcore::run {
namespace {

schedule::SchedulerSettings seeded(schedule::SchedulerSettings settings) {
  settings.seed = static_cast<std::uint32_t>(Clock::now().time_since_epoch().count());
  return settings;
}

}  // namespace

HttpTarget target_of(const settings::Config& config) {
  HttpTarget target{.is_secure = config.endpoint.base_url.starts_with("https:"),
                    .headers = {"Content-Type: application/json", "Accept: application/json",
                                fmt::format("User-Agent: jevcore-mcp/{}", embedded::version())},
                    .kept_headers = provider::reply_headers(),
                    .proxy = config.proxy,
                    .ca_file = config.ca_file,
                    .ca_folder = config.ca_folder,
                    .connections = config.scheduling.most_in_flight()};
  if (!config.key.empty()) {
    target.headers.push_back("Authorization: Bearer " + config.key);
  }
  return target;
}

void write_to_stderr(std::string_view line) {
  io::write(io::Stream::error, line);
}

Engine::Engine(settings::LoadedConfig loaded, std::span<const egress::Feature> running,
               Log::Sink sink)
    : config_(std::make_shared<settings::Config>(std::move(loaded.config))),
      log_(config_->log_level, std::move(sink)),
      http_(target_of(*config_)),
      provider_(make_provider()),
      scheduler_(seeded(config_->scheduling), *provider_) {
  const provider::Endpoint& endpoint = config_->endpoint;
  std::vector<std::string> roots;
  for (const io::Path& root : config_->files.roots) {
    roots.push_back(io::to_text(root));
  }
  log_.always(egress::report(
      {std::string(endpoint.route.name), endpoint.base_url, endpoint.model, config_->proxy_host,
       config_->may_send() ? endpoint.reach() : egress::Reach::off, io::to_text(config_->store),
       config_->takes_list, endpoint.route.is_uncalibrated},
      config_->rules.limits, running, roots));
  for (const settings::Notice& notice : loaded.notices) {
    log_.write(LogLevel::warn, "warning: " + notice.text);
  }
  if (!config_->store.empty()) {
    use_store(config_->store, "JEV_STORE");
  }
}

std::unique_ptr<provider::Provider> Engine::make_provider() {
  if (config_->purpose == settings::Purpose::dry_run ||
      config_->purpose == settings::Purpose::estimate) {
    auto preview = std::make_unique<provider::PreviewProvider>(config_->endpoint);
    preview_ = preview.get();
    return preview;
  }
  if (config_->endpoint.route.is_mock()) {
    return std::make_unique<provider::MockProvider>();
  }
  return std::make_unique<provider::HttpProvider>(
      config_->endpoint, config_->scheduling.most_in_flight(), http_, log_);
}

void Engine::use_store(const io::Path& path, std::string name) {
  using Access = store::AnswerStore::Access;
  store_ = std::make_unique<store::AnswerStore>(
      path, config_->may_send() ? Access::write : Access::read, std::move(name));
  scheduler_.memory().use_store(store_.get(), [this](const schedule::StoreError& error) {
    log_.write(LogLevel::warn,
               fmt::format("warning: {}; its answers are not reused meanwhile", error.message));
  });
}

void Engine::warn_of_store(const Result<void>& written) {
  if (!written && !std::exchange(has_warned_of_store_, true)) {
    log_.write(LogLevel::warn,
               fmt::format("warning: {}; answers are not being kept", written.error().message));
  }
}

void Engine::close_store() {
  // Processes that share a store lock it for moments at a time. A gate has a person waiting.
  const Millis longest{config_->purpose == settings::Purpose::gate ? 100 : 1000};
  if (store_) {
    warn_of_store(store_->close(std::min(longest, config_->scheduling.timeout / 4)));
  }
}

Result<void> Engine::keep_answers_beside(const io::Path& output) {
  if (store_ || config_->endpoint.route.is_mock() ||
      config_->purpose == settings::Purpose::dry_run) {
    return {};
  }
  io::Path path = std::filesystem::absolute(output);
  path += ".answers";
  use_store(path, io::to_text(path));
  return store_->inspect();
}

void Engine::discard_kept_answers() {
  if (store_ && config_->store.empty()) {
    scheduler_.memory().use_store(nullptr);
    std::exchange(store_, nullptr)->remove();
  }
}

void Engine::advance() {
  scheduler_.advance([] { return Clock::now(); });
  if (store_) {
    warn_of_store(store_->advance(Clock::now()));
  }
}

void Engine::wait(io::StreamReader* input) {
  const Time wake = std::min(scheduler_.next_wake(), store_ ? store_->next_wake() : never);
  if (wake <= Clock::now()) {
    return;
  }
  if (http_.has_transfers()) {
    http_.wait(*inbox_, input == nullptr ? std::nullopt : input->descriptor(), wake);
  } else if (input != nullptr) {
    input->wait(wake);
  } else {
    inbox_->wait(wake);
  }
}

}  // namespace jevcore::run
