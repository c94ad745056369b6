#include "jevcore/client.hpp"

#include "base/text.hpp"
#include "input/question_arguments.hpp"
#include "run/ask_job.hpp"
#include "run/check_job.hpp"
#include "run/engine.hpp"
#include "run/rank_job.hpp"
#include "run/runner.hpp"

#include <algorithm>
#include <utility>

namespace jevcore {
namespace {

Result<Json> to_json(std::string_view name, const Content& content) {
  JEV_CHECK(require_utf8(name, {&content.text, 1}));
  if (!content.is_json) {
    return content.text;
  }
  auto value = parse_json(content.text, JsonNumbers::as_written);
  if (!value || !value->is_structured()) {
    return fail("{} is not a JSON object or array{}", name,
                value ? "" : ": " + value.error().message);
  }
  return std::move(*value);
}

Result<void> add_named(Json& object, const std::string& name, Json value) {
  if (!is_utf8(name) || object.contains(name)) {
    return fail("a question id or label is repeated, or is not UTF-8");
  }
  append(object, name, std::move(value));
  return {};
}

/// By way of the tool's own arguments, so that one decoder holds both to the same rules.
Result<std::vector<judge::RawQuestion>> to_raw(const std::vector<Question>& questions,
                                               const judge::Rules& rules) {
  Json by_id = Json::object();
  for (const Question& question : questions) {
    JEV_TRY(instructions, to_json("an instruction", question.instructions));
    Json criteria = Json::object();
    for (const auto& [label, description] : question.criteria) {
      JEV_TRY(meaning, description ? to_json("a description", *description) : Json());
      JEV_CHECK(add_named(criteria, label, std::move(meaning)));
    }
    JEV_CHECK(add_named(by_id, question.id,
                        {{"type", name_of(question.type)},
                         {"instructions", instructions},
                         {"criteria", criteria},
                         {"threshold", question.threshold ? Json(*question.threshold) : Json()}}));
  }
  return input::decode_questions({&by_id, "questions", rules.known_keys});
}

}  // namespace

struct Client::State {
  run::Engine engine;

  State(settings::LoadedConfig loaded, Log::Sink log)
      : engine(std::move(loaded), run::tool_features, std::move(log)) {}

  const judge::Rules& rules() const { return engine.config().rules; }

  Result<Receipt> run(const std::shared_ptr<judge::Plan>& plan) {
    schedule::CallEnd end = jevcore::run::run_plan(engine, plan);
    return end.error ? fail("{}", *end.error) : Result<Receipt>(std::move(end.receipt));
  }

  Result<Judged<std::vector<Finding>>> check(const std::vector<std::string>& claims,
                                             run::Evidence evidence) {
    JEV_CHECK(require_utf8("a claim", claims));
    JEV_TRY(job, run::CheckJob::make(rules(), run::Claims::of(claims), std::move(evidence)));
    JEV_TRY(receipt, run(job.plan()));
    run::CheckResult result = job.result();
    const std::size_t incomplete = result.incomplete();
    return {{std::move(result.findings), std::move(receipt), incomplete}};
  }
};

Client::Client(std::unique_ptr<State> state) : state_(std::move(state)) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Result<Client> Client::open(Settings settings) {
  settings::Environment environment;
  if (settings.use_environment) {
    environment.inherited = io::environment_variables();
  }
  if (settings.env_file) {
    environment.add_env_file(*settings.env_file);
  }
  for (const auto& [name, value] : settings.values) {
    environment.from_file[name] = value;
  }
  settings::LoadedConfig loaded = settings::load_config(environment);
  JEV_CHECK(loaded.check());
  return Client(std::make_unique<State>(
      std::move(loaded), settings.log ? std::move(settings.log) : run::write_to_stderr));
}

Result<Judged<Answers>> Client::ask(const Content& state, const std::vector<Question>& questions) {
  JEV_TRY(raw, to_raw(questions, state_->rules()));
  JEV_TRY(value, to_json("state", state));
  JEV_TRY(job, run::AskJob::about_state(state_->rules(), raw, value));
  JEV_TRY(receipt, state_->run(job.plan()));
  Answers answers = job.take_answers();
  const std::size_t incomplete = judge::count_unsound(answers);
  return {{std::move(answers), std::move(receipt), incomplete}};
}

Result<Judged<std::vector<Answers>>> Client::ask_each(const std::vector<Content>& items,
                                                      const std::vector<Question>& questions) {
  JEV_TRY(raw, to_raw(questions, state_->rules()));
  std::vector<input::Item> list;
  for (const Content& item : items) {
    JEV_TRY(value, to_json(fmt::format("items[{}]", list.size()), item));
    list.push_back({.value = std::move(value)});
  }
  JEV_TRY(job, run::AskJob::about_items(state_->rules(), raw, std::move(list)));
  JEV_TRY(receipt, state_->run(job.plan()));
  run::RowList sink;
  JEV_CHECK(job.drain(sink));
  std::vector<Answers> answers;
  answers.reserve(sink.rows.size());
  for (run::Row& row : sink.rows) {
    answers.push_back(std::move(row.judged));
  }
  return {{std::move(answers), std::move(receipt), job.tally().incomplete()}};
}

Result<Judged<Ranking>> Client::rank(const std::string& query,
                                     const std::vector<std::string>& candidates,
                                     const RankOptions& options) {
  JEV_CHECK(require_utf8("query or criterion", std::array{query, options.criterion.value_or("")}));
  JEV_CHECK(require_utf8("a candidate", candidates));
  std::vector<std::string> texts = candidates;
  std::ranges::for_each(texts, normalise_line_ends);
  JEV_TRY(job,
          run::RankJob::of_list(state_->rules(), query, run::items_of(std::move(texts)), options));
  JEV_TRY(receipt, state_->run(job.plan()));
  run::RankResult result = job.take_result();
  const std::size_t incomplete = result.incomplete();
  return {{std::move(result.ranking), std::move(receipt), incomplete}};
}

Result<Judged<Finding>> Client::check(const std::string& claim, const std::string& evidence) {
  JEV_TRY(judged, check_each({claim}, evidence));
  return {{std::move(judged.value.front()), std::move(judged.receipt), judged.incomplete}};
}

Result<Judged<std::vector<Finding>>> Client::check_each(const std::vector<std::string>& claims,
                                                        const std::string& evidence) {
  return check_documents(claims, {{.text = evidence}});
}

Result<Judged<std::vector<Finding>>> Client::check_documents(
    const std::vector<std::string>& claims, const std::vector<Document>& evidence) {
  for (const Document& document : evidence) {
    JEV_CHECK(require_utf8("evidence", {&document.text, 1}));
  }
  return state_->check(claims, {.documents = evidence});
}

Result<Judged<std::vector<Finding>>> Client::check_files(const std::vector<std::string>& claims,
                                                         const std::vector<std::string>& paths,
                                                         const std::vector<std::string>& exclude) {
  JEV_CHECK(require_utf8("a path", paths));
  JEV_CHECK(require_utf8("a glob to exclude", exclude));
  JEV_TRY(evidence, run::read_evidence({paths, exclude}, state_->engine.config()));
  return state_->check(claims, std::move(evidence));
}

}  // namespace jevcore
