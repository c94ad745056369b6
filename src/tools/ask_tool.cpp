#include "input/column_selector.hpp"
#include "input/list_source.hpp"
#include "input/question_arguments.hpp"
#include "output/answers_json.hpp"
#include "run/ask_job.hpp"
#include "run/conditions.hpp"
#include "run/reading.hpp"
#include "tools/tool.hpp"

#include <utility>

namespace jevcore::tools {
namespace {

using Questions = std::vector<judge::RawQuestion>;

struct ListArguments {
  Questions questions;
  input::ListOptions options;
  run::Conditions where;
  /// The items are in this file, or else they are `values`.
  std::optional<std::string> path;
  Json::array_t values;
  judge::Layout layout = judge::Layout::alone;
};

Result<DecodedCall> decode_state(const input::Field& arguments, Questions questions) {
  for (const std::string_view name :
       {"columns", "id", "where", "encoding", "header_row", "sheet"}) {
    if (arguments[name].is_filled()) {
      return fail("{} is only for a list of items; remove it, or give items in place of state",
                  name);
    }
  }
  JEV_TRY(state, arguments["state"].content());
  return DecodedCall{.plan = [questions = std::move(questions), state = std::move(state)](
                                 const settings::Config& config,
                                 const std::atomic<bool>& /*stop*/) -> Result<PlannedCall> {
    JEV_TRY(job, run::AskJob::about_state(config.rules, questions, state));
    return PlannedCall{job.plan(), [job](const Receipt& receipt) mutable {
                         return output::encode_asked(job.take_answers(), receipt);
                       }};
  }};
}

Result<run::Conditions> decode_where(input::Field where, const Questions& questions,
                                     const settings::Config& config) {
  run::Conditions conditions;
  if (!where.is_filled()) {
    return conditions;
  }
  JEV_CHECK(
      where.require_object(R"(an object of question id to answer, such as {"urgent": "yes"})"));
  for (auto& [id, field] : where.members()) {
    JEV_TRY(values, field.one_or_more_strings());
    for (const std::string& value : values) {
      if (const auto added = conditions.add(questions, id, value, config.rules.known_keys);
          !added) {
        return fail("where: {}", added.error().message);
      }
    }
  }
  return conditions;
}

Result<input::ListOptions> decode_list_options(const input::Field& arguments) {
  JEV_TRY(columns, arguments["columns"].one_or_more_strings());
  JEV_TRY(encoding, arguments["encoding"].is_filled() ? arguments["encoding"].string() : "");
  input::ListOptions options{.encoding = std::move(encoding), .columns = std::move(columns)};
  if (arguments["header_row"].is_filled()) {
    JEV_TRY(line, arguments["header_row"].positive_integer());
    options.header_row = line;
  }
  if (arguments["sheet"].is_filled()) {
    JEV_TRY(sheet, arguments["sheet"].word());
    options.sheet = std::move(sheet);
  }
  if (arguments["id"].is_filled()) {
    JEV_TRY(id, arguments["id"].word());
    options.id = std::move(id);
  }
  return options;
}

Result<Json::array_t> decode_items(input::Field field) {
  JEV_TRY(items, field.array("an array of states"));
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!items[i].is_string() && !items[i].is_structured()) {
      return field.element(items[i], i).mismatch("a string, an object or an array");
    }
  }
  return std::move(items);
}

Result<std::vector<input::Item>> read_items(const std::string& path,
                                            const input::ListOptions& options,
                                            const settings::Config& config,
                                            const std::atomic<bool>& stop) {
  return run::reading_files(config, [&]() -> Result<std::vector<input::Item>> {
    const auto file = config.files.open(io::to_path(path));
    auto items = file ? input::read_list(
                            *file, path, options,
                            config.rules.limits.requests_per_call * config.rules.limits.most_packed,
                            io::max_file_bytes, stop)
                      : std::unexpected(file.error());
    return items ? std::move(items) : fail("cannot read {}: {}", path, items.error().message);
  });
}

/// The caller has not read the file, and must not learn a secret by naming its column as the id.
Result<void> redact_ids(std::vector<input::Item>& items, const std::string& column,
                        const settings::Config& config) {
  egress::Redactor redactor(config.rules.known_keys);
  for (input::Item& item : items) {
    Json field;
    append(field, column, item.origin.id.value_or(""));
    JEV_TRY(cleared, redactor.value(field));
    item.origin.id = text_of(parse_json(cleared.json()).value().front());
  }
  return {};
}

Result<PlannedCall> plan_list(ListArguments list, const settings::Config& config,
                              const std::atomic<bool>& stop) {
  std::string header;
  list.options.on_header = [&](const input::Table& table) {
    header = table.header_line > 1 ? input::describe_header(table, config.rules.known_keys) : "";
  };
  JEV_TRY(items, list.path ? read_items(*list.path, list.options, config, stop)
                           : input::select_items(std::move(list.values), list.options));
  if (list.path && list.options.id) {
    JEV_CHECK(redact_ids(items, *list.options.id, config));
  }
  JEV_TRY(job,
          run::AskJob::about_items(config.rules, list.questions, std::move(items), list.layout));
  const auto plan = job.plan();
  return PlannedCall{plan, [job = std::move(job), where = std::move(list.where),
                            header](const Receipt& receipt) mutable {
                       return output::encode_asked_items(job, where, header, receipt);
                     }};
}

}  // namespace

Result<DecodedCall> decode_ask(const input::Field& arguments, const settings::Config& config) {
  JEV_TRY(source, choose_source(arguments,
                                {.sources = {"state", "items", "items_path"},
                                 .others = {"questions", "columns", "id", "where", "pack"},
                                 .with_files = {"encoding", "header_row", "sheet"}},
                                config));
  JEV_TRY(questions, input::decode_questions(arguments["questions"]));
  if (source == "state") {
    return decode_state(arguments, std::move(questions));
  }
  JEV_TRY(options, decode_list_options(arguments));
  JEV_TRY(where, decode_where(arguments["where"], questions, config));
  ListArguments list{std::move(questions), std::move(options), std::move(where)};
  JEV_TRY(packs, arguments["pack"].is_filled() ? arguments["pack"].boolean() : false);
  list.layout = packs ? judge::Layout::packed : judge::Layout::alone;
  if (source == "items") {
    JEV_TRY(values, decode_items(arguments[source]));
    list.values = std::move(values);
  } else {
    JEV_TRY(path, arguments[source].string());
    list.path = std::move(path);
  }
  return DecodedCall{source == "items_path",
                     [list = std::move(list)](const settings::Config& settings,
                                              const std::atomic<bool>& stop) mutable {
                       return plan_list(std::move(list), settings, stop);
                     }};
}

}  // namespace jevcore::tools
