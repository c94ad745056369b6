#include "gates/hidden_commands.hpp"

#include "base/text.hpp"
#include "egress/secret_finder.hpp"
#include "gates/shell_commands.hpp"
#include "gates/tool_kinds.hpp"
#include "gates/written_text.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace jevcore::gates {
namespace {

constexpr std::string_view shell_syntax = " \t\r\n;&|<>()$`\\'\"";

/// The signs that mean nothing between single quotes, if the whole script is one call of a program
/// that runs none of its arguments.
std::string_view idle_signs_in(std::string_view script) {
  bool is_quoted = false;
  for (const char& c : script) {
    is_quoted = is_quoted != (c == '\'');
    if (c != '\'' && !is_quoted && !is_plain({&c, 1})) {
      return {};
    }
  }
  // PowerShell also ends a string at a typographic quote.
  if (is_quoted || !is_ascii(script)) {
    return {};
  }
  if (script.starts_with("grep ")) {
    return "$|";
  }
  return script.starts_with("curl ") ? "$" : "";
}

bool holds_syntax(std::string_view secret, std::string_view idle_signs) {
  return std::ranges::any_of(
      secret, [&](char c) { return shell_syntax.contains(c) && !idle_signs.contains(c); });
}

/// It goes by the text alone, so that it holds in a script quoted inside another.
bool starts_command(std::string_view script, std::size_t at) {
  const std::size_t before = script.substr(0, at).find_last_not_of(" \t'\"");
  return before == std::string_view::npos || std::string_view("\r\n;&|(`").contains(script[before]);
}

/// Where the words begin that a command acts on, as opposed to the values of its options.
void add_operand_starts(const ShellCommand& command, std::string_view script,
                        std::set<const char*>& starts) {
  bool takes_options = true;
  bool is_value = false;
  for (const ShellWord& word : command) {
    const std::string_view written = word.span.of(script);
    const std::size_t first = written.find_first_not_of("'\"");
    const bool is_operand = word.role == ShellWord::Role::argument && !is_value;
    if (first != std::string_view::npos && (is_operand || word.role == ShellWord::Role::output)) {
      starts.insert(&written[first]);
    }
    takes_options = takes_options && word.text != "--";
    is_value = takes_options && word.text.starts_with('-');
  }
}

std::set<const char*> operand_starts(std::string_view script, std::size_t depth = 0) {
  constexpr std::size_t deepest = 3;
  std::set<const char*> starts;
  const std::vector<Pipeline> pipelines = split_script(script);
  for (const ShellCommand& command : std::views::join(pipelines)) {
    add_operand_starts(command, script, starts);
    const bool runs_shell = !arguments_of_shell(command).empty();
    for (const auto& [word, text] : scripts_within(command, script)) {
      // What `psql -c` or `python -c` is given has no operands.
      const std::string_view written = word.of(script);
      const std::size_t at = written.find(text);
      if (depth < deepest && at != std::string_view::npos && text.contains(' ') &&
          (runs_shell || written.contains("$("))) {
        starts.merge(operand_starts(written.substr(at, text.size()), depth + 1));
      }
    }
  }
  return starts;
}

/// Finds the same secrets as the Redactor will, and looks at where each one stands.
class MarkerCheck {
public:
  MarkerCheck(const GatedCall& call, std::span<const std::string> keys)
      : call_(&call), finder_(keys), without_memory_(keys) {}

  std::string_view cause() {
    const bool has_learnt = finder_.recognise_text(call_->name) &&
                            finder_.recognise_text(call_->workspace) &&
                            finder_.recognise_text(call_->cwd);
    auto found = finder_.recognise(call_->arguments);
    if (!has_learnt || !found) {
      return "could not be searched for";
    }
    found_ = std::move(*found);
    return cause_in(call_->arguments, "command");
  }

private:
  std::string_view cause_in(const Json& value, std::string_view name) {
    if (value.is_string()) {
      const bool is_written = call_->is_edit && (is_content_argument(name) ||
                                                 trim(text_of(value)).starts_with(patch_opening));
      return is_written ? "" : cause_in_text(text_of(value), &value, name == "command");
    }
    std::string_view cause;
    if (value.is_array()) {
      for (const Json& element : value) {
        cause = cause.empty() ? cause_in(element, name) : cause;
      }
    } else if (value.is_object()) {
      for (const auto& [key, held] : members_of(value)) {
        // A call's description is never run.
        if (cause.empty() && (key != "description" || &value != &call_->arguments)) {
          cause = cause_in_text(key, &key, false);
          cause = cause.empty() ? cause_in(held, key) : cause;
        }
      }
    }
    return cause;
  }

  std::string_view cause_in_text(std::string_view text, const void* address, bool is_command) {
    const auto found = found_.find(address);
    const egress::Hits recognised = found == found_.end() ? egress::Hits{} : found->second;
    egress::Hits hits = finder_.complete(text, recognised);
    egress::Hits own = without_memory_.complete(text, recognised);
    if (is_command && !hits.empty()) {
      const auto is_written = [written = texts_written_by(text)](const secrets::Hit& hit) {
        return std::ranges::any_of(
            written, [&](Span body) { return hit.begin >= body.begin && hit.end <= body.end; });
      };
      std::erase_if(hits, is_written);
      std::erase_if(own, is_written);
    }
    // Any word can be made a secret by naming it as a password elsewhere in the call.
    if (!std::ranges::equal(hits, own, {}, span_of, span_of)) {
      return "is repeated elsewhere in the call";
    }
    if (hits.empty()) {
      return {};
    }
    const std::string_view idle_signs = is_command ? idle_signs_in(text) : "";
    const std::set<const char*> acted_on = operand_starts(text);
    for (const secrets::Hit& hit : hits) {
      const std::string_view secret = span_of(hit).of(text);
      if (hit.rule == secrets::encoded_rule || hit.rule == secrets::binary_rule ||
          holds_syntax(secret, idle_signs)) {
        return "holds whitespace or shell syntax";
      }
      const bool is_whole_value = secret.size() == text.size() && hit.rule == secrets::field_rule;
      if (!is_whole_value &&
          (starts_command(text, hit.begin) || acted_on.contains(&text[hit.begin])) &&
          !is_secret_by_itself(secret)) {
        return "stands in place of a command or of what one acts on";
      }
    }
    return {};
  }

  /// As a vendor's token is, which no command or file is named like.
  bool is_secret_by_itself(std::string_view secret) const {
    const auto recognised = secrets::scan(secret);
    if (!recognised) {
      return false;
    }
    const egress::Hits hits = without_memory_.complete(secret, *recognised);
    return hits.size() == 1 && span_of(hits.front()).of(secret) == secret;
  }

  static Span span_of(const secrets::Hit& hit) { return {hit.begin, hit.end}; }

  const GatedCall* call_;
  egress::SecretFinder finder_;
  /// It has seen nothing, and so finds no repeats.
  egress::SecretFinder without_memory_;
  egress::HitsByAddress found_;
};

}  // namespace

std::string why_redaction_hides(const GatedCall& call, std::span<const std::string> keys) {
  const std::string_view cause = MarkerCheck(call, keys).cause();
  return cause.empty() ? "" : fmt::format("a redacted secret {}, and may hide a command", cause);
}

}  // namespace jevcore::gates
