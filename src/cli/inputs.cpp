#include "cli/inputs.hpp"

#include "base/text.hpp"
#include "input/column_selector.hpp"
#include "input/question_arguments.hpp"
#include "io/text_file.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

namespace jevcore::cli {
namespace {

constexpr std::size_t max_input_bytes = 32 * mebibyte;

template <class Value>
Result<Value> naming(const std::string& path, Result<Value> result) {
  return result ? std::move(result) : std::unexpected(about_file(path, result.error()));
}

Result<io::File> open_input(const std::string& path) {
  return naming(path, path == "-" ? io::File::standard_input() : io::File::open(io::to_path(path)));
}

/// Questions are JSON and are not judged, so --encoding is not theirs.
Result<std::vector<judge::RawQuestion>> read_questions_file(const std::string& path,
                                                            const settings::Config& config) {
  JEV_TRY(text, read_input(path));
  auto questions = parse_json(text, JsonNumbers::as_written);
  if (!questions) {
    const JsonError& error = questions.error();
    const bool is_located = error.kind != JsonError::Kind::refused;
    return std::unexpected(about_file(
        path,
        {is_located ? fmt::format("line {}: {}", error.line, error.message) : error.message}));
  }
  return naming(path, input::decode_questions({&*questions, "questions", config.rules.known_keys}));
}

}  // namespace

Result<void> require_one_standard_input(const std::vector<std::string>& paths) {
  return std::ranges::count(paths, "-") > 1 ? fail("only one file can be standard input")
                                            : Result<void>();
}

Result<void> require_no_fallback_over(const std::string& out, const RunFlags& flags,
                                      const settings::Config& config) {
  const bool is_fallback = config.endpoint.route.is_mock() && !config.is_route_named;
  if (std::error_code ignored; is_fallback && !flags.dry_run && !flags.estimate &&
                               std::filesystem::exists(io::to_path(out), ignored)) {
    return fail(
        "no key was found, and synthetic answers would replace {}. Set TYPESAFE_API_KEY or "
        "OPENROUTER_API_KEY for real answers, or JEV_PROVIDER=mock to accept synthetic ones",
        egress::quotable(out, {}, 4096));
  }
  return {};
}

Result<std::string> read_input(const std::string& path, std::string_view encoding,
                               input::Markup markup) {
  JEV_TRY(file, open_input(path));
  return naming(path, input::read_whole_text(file, path, max_input_bytes, encoding, false, markup));
}

Result<input::DocumentText> read_source(const std::string& path, std::string_view encoding) {
  if (const input::Converter* converter = input::converter_for(path)) {
    JEV_TRY(file, open_input(path));
    return naming(path, input::read_document(*converter, file, max_input_bytes, false));
  }
  JEV_TRY(text, read_input(path, encoding));
  return input::DocumentText{.text = std::move(text)};
}

Result<std::vector<judge::RawQuestion>> read_questions(const Ask& command,
                                                       const settings::Config& config) {
  if (command.questions) {
    JEV_CHECK(require_one_standard_input(
        {*command.questions, command.items.value_or(""), command.state.value_or("")}));
    return read_questions_file(*command.questions, config);
  }
  if (!command.question) {
    return fail("give --question TEXT or --questions FILE");
  }
  JEV_CHECK(require_utf8("--question", {&*command.question, 1}));
  JEV_CHECK(require_utf8("--option", command.options));
  if (trim(*command.question).empty()) {
    return fail("--question is empty; give it some text");
  }
  Json questions{{"answer",
                  {{"type", command.options.empty() ? "noul" : "choice"},
                   {"instructions", *command.question},
                   {"criteria", command.options},
                   {"threshold", command.threshold ? Json(*command.threshold) : Json()}}}};
  auto decoded = input::decode_questions({&questions, "questions", config.rules.known_keys});
  return decoded ? std::move(decoded)
                 : fail("give --option from 2 to 255 times, each with a label of its own");
}

Result<Json> read_state(const std::string& path, std::string_view encoding) {
  JEV_TRY(text, read_input(path, encoding));
  auto value = parse_json(text, JsonNumbers::as_written);
  if (value && value->is_structured()) {
    return std::move(*value);
  }
  // As text, it would lose redaction by field name.
  if (!value && value.error().kind == JsonError::Kind::refused) {
    return std::unexpected(about_file(path, {value.error().message}));
  }
  return std::move(text);
}

input::ListOptions list_options(const ListFlags& flags, const std::string& encoding,
                                const run::Engine& engine) {
  const auto say_header = [&engine, is_said = std::make_shared<bool>()](const input::Table& table) {
    if (!std::exchange(*is_said, true)) {
      engine.log().always("the header is " +
                          input::describe_header(table, engine.config().rules.known_keys));
    }
  };
  return {.format = flags.format,
          .encoding = encoding,
          .sheet = flags.sheet,
          .header_row = flags.header_row,
          .columns = flags.columns,
          .id = flags.id,
          .on_header = say_header};
}

run::ListRun::Options run_options(const Ask& command, const run::Engine& engine) {
  return {.list = list_options(command.list, command.encoding, engine),
          .layout = command.pack ? judge::Layout::packed : judge::Layout::alone,
          .sample = command.sample};
}

Result<std::vector<input::Item>> read_whole_list(const std::string& path,
                                                 const input::ListOptions& options,
                                                 std::size_t most_items) {
  JEV_TRY(file, open_input(path));
  return naming(path, input::read_list(file, path, options, most_items, max_input_bytes));
}

}  // namespace jevcore::cli
