#include "gates/shell_words.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::gates {
namespace {

class ScriptSplitter {
public:
  explicit ScriptSplitter(std::string_view script) : script_(script) {}

  std::vector<Pipeline> split() && {
    while (at_ < script_.size()) {
      step();
    }
    return std::move(pipelines_);
  }

private:
  using Role = ShellWord::Role;

  /// A here-document, whose text starts on the next line.
  struct Awaited {
    std::string last_line;
    std::size_t pipeline;
    std::size_t command;
  };

  void step() {
    if (take(" ") || take("\t") || take("\r") || take("\\\n") || take("(") || take("`")) {
      return;
    }
    if (script_[at_] == '#') {
      at_ = end_of("\n", at_);
    } else if (take("<<<")) {
      add(read_word(Role::input));
    } else if (take("<<-") || take("<<")) {
      awaited_.push_back(
          {read_word(Role::input).text, pipelines_.size() - 1, pipelines_.back().size() - 1});
    } else if (take("&>>") || take("&>") || take(">>") || take(">|") || take(">&") || take(">")) {
      add(read_word(Role::output));
    } else if (take("<")) {
      read_word(Role::argument);
    } else {
      step_past_word_or_separator();
    }
  }

  void step_past_word_or_separator() {
    if (take("\n")) {
      read_awaited();
      // A line that ends in | goes on.
      if (!pipelines_.back().back().empty()) {
        pipelines_.emplace_back(1);
      }
    } else if (take("||") || take(";") || take("&")) {
      pipelines_.emplace_back(1);
    } else if (take("|")) {
      pipelines_.back().emplace_back();
    } else if (take(")")) {
      pipelines_.emplace_back(1);
      add({.span = {at_ - 1, at_}, .text = ")"});
    } else {
      add(read_word(Role::argument));
    }
  }

  bool take(std::string_view text) {
    const bool is_next = script_.substr(at_).starts_with(text);
    at_ += is_next ? text.size() : 0;
    return is_next;
  }

  std::size_t end_of(std::string_view text, std::size_t from) const {
    return std::min(script_.find(text, from), script_.size());
  }

  void add(ShellWord word) { pipelines_.back().back().push_back(std::move(word)); }

  ShellWord read_word(Role role) {
    at_ = std::min(script_.find_first_not_of(" \t", at_), script_.size());
    ShellWord word{.role = role, .span = {at_, at_}};
    // Inside $(...), spaces and operators are part of the word.
    std::size_t depth = 0;
    while (at_ < script_.size() &&
           (depth > 0 || !std::string_view(" \t\r\n;&|<>()`").contains(script_[at_]))) {
      if (take("@'\n") || take("@\"\n")) {
        word.text += read_until(script_[at_ - 2] == '"' ? "\n\"@" : "\n'@");
      } else if (take("'")) {
        word.text += read_until("'");
      } else if (take("\"")) {
        word.text += read_until("\"");
      } else if (take("$(") || take("(")) {
        ++depth;
      } else if (take(")")) {
        --depth;
      } else {
        word.text += read_character();
      }
    }
    word.span.end = at_;
    return word;
  }

  /// With what it escapes, if it is a backslash.
  std::string_view read_character() {
    const auto read = script_.substr(at_, script_[at_] == '\\' ? 2 : 1);
    at_ += read.size();
    return read;
  }

  /// Gives the text before `closing`, and moves past both.
  std::string_view read_until(std::string_view closing) {
    const std::size_t begin = at_;
    while (at_ < script_.size()) {
      const std::size_t end = at_;
      if (take(closing)) {
        return Span{begin, end}.of(script_);
      }
      at_ = std::min(script_.size(), at_ + (closing == "\"" && script_[at_] == '\\' ? 2 : 1));
    }
    return script_.substr(begin);
  }

  void read_awaited() {
    for (Awaited& awaited : std::exchange(awaited_, {})) {
      std::erase(awaited.last_line, '\\');
      Span text{at_, at_};
      while (at_ < script_.size()) {
        const Span line{at_, end_of("\n", at_)};
        at_ = std::min(line.end + 1, script_.size());
        if (trim(line.of(script_)) == awaited.last_line) {
          break;
        }
        text.end = line.end;
      }
      pipelines_[awaited.pipeline][awaited.command].push_back(
          {Role::input, text, std::string(text.of(script_))});
    }
  }

  std::string_view script_;
  std::size_t at_ = 0;
  std::vector<Pipeline> pipelines_{Pipeline(1)};
  std::vector<Awaited> awaited_;
};

}  // namespace

std::vector<Pipeline> split_script(std::string_view script) {
  return ScriptSplitter(script).split();
}

}  // namespace jevcore::gates
