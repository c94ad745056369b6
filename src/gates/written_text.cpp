#include "gates/written_text.hpp"

#include "base/text.hpp"
#include "gates/shell_commands.hpp"
#include "secrets/text/cursor.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

namespace jevcore::gates {
namespace {

struct HereDocument {
  std::string_view file;
  std::string_view last_line;
};

/// Removes `sign` and the word after it from `words`, and gives that word.
std::string_view take_redirection(std::vector<std::string_view>& words, std::string_view sign) {
  const auto found =
      std::ranges::find_if(words, [&](std::string_view word) { return word.starts_with(sign); });
  if (found == words.end()) {
    return {};
  }
  std::string_view target = found->substr(sign.size());
  const auto next = words.erase(found);
  if (target.empty() && next != words.end()) {
    target = *next;
    words.erase(next);
  }
  return target;
}

/// What a pair of quotes holds; empty if there is no such pair.
std::string_view between_quotes(std::string_view word) {
  const bool is_quoted =
      word.size() > 2 && word.front() == word.back() && (word[0] == '\'' || word[0] == '"');
  return is_quoted ? word.substr(1, word.size() - 2) : std::string_view();
}

std::optional<HereDocument> here_document_of(std::string_view command) {
  auto words = split(command, " ");
  const std::string_view last_line = between_quotes(take_redirection(words, "<<"));
  std::string_view file = take_redirection(words, command.contains(">>") ? ">>" : ">");
  file = is_plain(file) ? file : between_quotes(file);
  // A device could lead to a shell's input.
  const bool is_file =
      !file.empty() && is_plain(file) && !file.contains("/dev/") && !file.contains("/proc/");
  if (words.size() != 1 || words[0] != "cat" || !is_file || last_line.empty() ||
      !is_plain(last_line)) {
    return std::nullopt;
  }
  return HereDocument{file, last_line};
}

/// Removes the first line from `text`, and gives it.
std::string_view take_script_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// The here-documents that a line opens; nothing unless the rest of it is plain commands.
std::optional<std::vector<HereDocument>> opened_by(std::string_view line) {
  std::vector<HereDocument> opened;
  for (const std::string_view command : split(line, "&;")) {
    if (const auto document = here_document_of(command)) {
      opened.push_back(*document);
    } else if (!is_plain(command)) {
      return std::nullopt;
    }
  }
  return opened;
}

bool may_run_in_shell(const std::vector<Pipeline>& script, std::string_view file) {
  const std::string_view name = file.substr(file.rfind('/') + 1);
  return std::ranges::any_of(std::views::join(script), [&](const ShellCommand& command) {
    const auto names_shell = [](const ShellWord& word) {
      return is_among(std::string_view(word.text).substr(word.text.rfind('/') + 1),
                      {"sh", "bash", "dash", "zsh", "ssh", "eval", "source"});
    };
    const auto is_the_file = [&](const ShellWord& word) {
      return word.text.ends_with(name) && (&word == command.data() || word.text.starts_with("./"));
    };
    return !command.empty() && command.front().text != "cat" &&
           (command.front().text == "." || std::ranges::any_of(command, names_shell) ||
            std::ranges::any_of(command, is_the_file));
  });
}

}  // namespace

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) {
    return secrets::is_alnum(c) || std::string_view(" -_./:=,~").contains(c);
  });
}

std::vector<Span> texts_written_by(std::string_view script) {
  // Each is held against the whole script.
  constexpr std::size_t most_texts = 64;
  const std::vector<Pipeline> pipelines = split_script(script);
  std::vector<Span> texts;
  std::string_view rest = script;
  while (!rest.empty() && texts.size() < most_texts) {
    const auto opened = opened_by(take_script_line(rest));
    if (!opened || opened->size() > most_texts) {
      break;
    }
    for (const auto& [file, last_line] : *opened) {
      const std::size_t begin = script.size() - rest.size();
      while (!rest.empty() && take_script_line(rest) != last_line) {
      }
      texts.push_back(
          {begin, may_run_in_shell(pipelines, file) ? begin : script.size() - rest.size()});
    }
  }
  return texts;
}

}  // namespace jevcore::gates
