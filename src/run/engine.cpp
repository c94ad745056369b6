#include "run/engine.hpp"

#include "egress/report.hpp"
#include "provider/http_provider.hpp"
#include "provider/mock_provider.hpp"
#include "run/embedded.hpp"

#include <utility>

namespace jevcore::run {
namespace {

HttpTarget target_of(const settings::Config& config) {
  HttpTarget target{.url = config.endpoint.base_url + std::string(provider::system_one_path),
                    .headers = {"Content-Type: application/json", "Accept: application/json",
                                fmt::format("User-Agent: jevcore-mcp/{}", embedded::version())},
                    .kept_headers = provider::reply_headers(),
                    .proxy = config.proxy,
                    .ca_file = config.ca_file,
                    .ca_folder = config.ca_folder,
                    .connections = config.scheduling.concurrency};
  if (!config.key.empty()) {
    target.headers.push_back("Authorization: Bearer " + config.key);
  }
  return target;
}

std::unique_ptr<provider::Provider> provider_of(const settings::Config& config, HttpClient& http,
                                                const Log& log) {
  if (config.endpoint.route.is_mock()) {
    return std::make_unique<provider::MockProvider>();
  }
  return std::make_unique<provider::HttpProvider>(config.endpoint, http, log);
}

schedule::SchedulerSettings seeded(schedule::SchedulerSettings settings) {
  settings.seed = static_cast<std::uint32_t>(Clock::now().time_since_epoch().count());
  return settings;
}

}  // namespace

void write_to_stderr(std::string_view line) {
  io::write(io::Stream::error, line);
}

Engine::Engine(settings::LoadedConfig loaded, std::span<const egress::Feature> running,
               Log::Sink sink)
    : config_(std::make_shared<settings::Config>(std::move(loaded.config))),
      log_(config_->log_level, std::move(sink)),
      http_(target_of(*config_)),
      provider_(provider_of(*config_, http_, log_)),
      scheduler_(seeded(config_->scheduling), *provider_) {
  const provider::Endpoint& endpoint = config_->endpoint;
  std::vector<std::string> roots;
  for (const io::Path& root : config_->files.roots) {
    roots.push_back(io::to_text(root));
  }
  log_.always(egress::report(
      {std::string(endpoint.route.name), endpoint.base_url, endpoint.model, config_->proxy_host,
       config_->may_send() ? endpoint.route.reach : egress::Reach::off, io::to_text(config_->store),
       config_->takes_list},
      config_->rules.limits, running, roots));
  for (const settings::Notice& notice : loaded.notices) {
    log_.write(LogLevel::warn, "warning: " + notice.text);
  }
  if (!config_->store.empty()) {
    use_store(config_->store, "JEV_STORE");
  }
}

void Engine::use_store(const io::Path& path, std::string name) {
  using Access = store::AnswerStore::Access;
  store_ = std::make_unique<store::AnswerStore>(
      path, config_->may_send() ? Access::write : Access::read, std::move(name));
  scheduler_.memory().use_store(store_.get(), [this](const Error& error) {
    log_.write(LogLevel::warn,
               fmt::format("warning: {}; answers are not being kept", error.message));
  });
}

Result<void> Engine::keep_answers_beside(const io::Path& output) {
  if (store_ || config_->endpoint.route.is_mock()) {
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

schedule::CallId Engine::submit(std::shared_ptr<judge::Plan> plan,
                                schedule::CallObserver observer) {
  const schedule::CallId id = scheduler_.open(std::move(observer), Clock::now());
  scheduler_.assign(id, std::move(plan));
  return id;
}

void Engine::advance() {
  scheduler_.advance([] { return Clock::now(); });
}

void Engine::wait(io::StreamReader* input) {
  const Time wake = scheduler_.next_wake();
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

schedule::CallEnd Engine::run(std::shared_ptr<judge::Plan> plan,
                              std::function<void(std::size_t, std::size_t)> on_progress) {
  schedule::CallEnd end;
  const schedule::CallId id =
      submit(std::move(plan),
             {[&](schedule::CallEnd ended) { end = std::move(ended); }, std::move(on_progress)});
  try {
    for (advance(); scheduler_.open_calls() > 0; advance()) {
      wait();
    }
  } catch (...) {
    // The call refers to this frame, and the engine may be used again.
    scheduler_.cancel(id);
    throw;
  }
  return end;
}

}  // namespace jevcore::run
