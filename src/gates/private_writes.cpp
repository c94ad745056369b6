#include "gates/private_writes.hpp"

#include "base/text.hpp"
#include "gates/shell_commands.hpp"
#include "gates/tool_kinds.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace jevcore::gates {
namespace {

using WordRole = ShellWord::Role;

constexpr std::string_view unsent_marker = "[not shown]";

/// Where the commands of a script stand, after its `cd` and `exec > FILE` so far.
struct ShellPlace {
  /// From the call's own folder. It is empty or ends in a slash.
  std::string folder;
  /// The never-read file that takes all output, if any does.
  std::string_view output;
};

std::string path_from(const std::string& folder, std::string_view path) {
  const bool is_rooted = path.find_first_of("/\\~$") == 0 || path.find(':') == 1;
  return (is_rooted ? "" : folder) + std::string(path);
}

void follow_cd(const ShellCommand& command, std::string& folder) {
  constexpr std::size_t longest_followed = 1024;
  const auto to = operands(arguments_of(command, {"cd", "pushd", "chdir", "set-location"}));
  if (!to.empty()) {
    folder = path_from(folder, to.front()) + '/';
  }
  const bool goes_back =
      !command.empty() && (command.front().text == "popd" ||
                           (command.front().text == "cd" && command.back().text == "-"));
  if (goes_back || folder.size() > longest_followed) {
    folder.clear();
  }
}

class PrivateWrites {
public:
  PrivateWrites(const PrivateFiles& files, const Json& arguments) : files_(&files) {
    for (const std::string_view name : {"workdir", "cwd", "dir_path", "directory"}) {
      if (const auto folder = text_member(arguments, name); !folder.empty()) {
        start_ = std::string(folder) + '/';
      }
    }
  }

  /// The first file for which something was left out.
  const std::string& file() const { return file_; }

  void leave_out(Json& value, bool is_edit) {
    if (value.is_string()) {
      if (!is_edit || trim(text_of(value)).starts_with(patch_opening)) {
        value = without_patched_text(text_of(value));
      }
      if (!is_edit) {
        value = without_written_text(text_of(value), start_);
      }
    } else if (value.is_structured()) {
      const std::string target = private_target(value);
      for (const auto& entry : value.items()) {
        const std::string& name = entry.key();
        const bool is_written = is_edit ? !is_path_argument(name) && name != "command"
                                        : is_among(name, {"content", "contents", "text", "data"});
        if (!target.empty() && is_written) {
          blank(entry.value(), target);
        } else if (name != "description") {
          leave_out(entry.value(), is_edit);
        }
      }
    }
  }

private:
  void note(std::string_view file) { file_ = file_.empty() ? file : file_; }

  std::string private_target(const Json& arguments) const {
    for (const auto& entry : arguments.items()) {
      if (entry.value().is_string() && is_path_argument(entry.key()) &&
          files_->contains(text_of(entry.value()))) {
        return text_of(entry.value());
      }
    }
    return {};
  }

  void blank(Json& value, std::string_view file) {
    if (value.is_structured()) {
      for (Json& part : value) {
        blank(part, file);
      }
    } else if (value.is_string() && !text_of(value).empty()) {
      value = unsent_marker;
      note(file);
    }
  }

  /// A patch names each file in a line such as "*** Update File: PATH", above its changes.
  std::string without_patched_text(const std::string& text) {
    if (!text.contains(patch_opening)) {
      return text;
    }
    std::string kept;
    std::string_view target;
    for (const auto part : std::views::split(text, '\n')) {
      const std::string_view line(part.begin(), part.end());
      if (line.starts_with("*** ")) {
        const std::size_t colon = line.find(':');
        const auto path = colon == std::string_view::npos ? "" : trim(line.substr(colon + 1));
        if (files_->contains(path)) {
          target = path;
        } else if (!line.starts_with("*** Move to:") && !line.starts_with("*** End of File")) {
          target = {};
        }
      } else if (!target.empty()) {
        note(target);
        continue;
      }
      kept.append(line).push_back('\n');
    }
    kept.pop_back();
    return kept;
  }

  /// A `cd` may have failed, or ended with its subshell, so the first folder is tried as well.
  std::string_view private_target(const Pipeline& pipeline, const std::string& folder) const {
    for (const std::string_view file : files_written_by(pipeline)) {
      if (files_->contains(file) ||
          (!folder.empty() && !file.empty() && files_->contains(path_from(folder, file)))) {
        return file;
      }
    }
    return {};
  }

  std::vector<ShellPlace> places_of(const std::vector<Pipeline>& pipelines,
                                    const std::string& folder) const {
    std::vector<ShellPlace> places;
    places.reserve(pipelines.size());
    ShellPlace place{.folder = folder};
    for (const Pipeline& pipeline : pipelines) {
      places.push_back(place);
      const ShellCommand& first = pipeline.front();
      follow_cd(first, place.folder);
      if (place.output.empty() && !first.empty() && first.front().text == "exec") {
        place.output = private_target(pipeline, place.folder);
      }
    }
    return places;
  }

  /// The words of a command that are text for it to write.
  static void add_texts(const ShellCommand& command, std::string_view script,
                        std::string_view target, std::vector<Span>& texts) {
    const std::size_t first_text =
        command.size() - arguments_of(command, {"echo", "printf", "sed", "perl", "write-output",
                                                "set-content", "add-content", "out-file"})
                             .size();
    const bool prints = !arguments_of(command, {"echo", "printf"}).empty();
    for (std::size_t i = 0; i < command.size(); ++i) {
      const ShellWord& word = command[i];
      // PowerShell prints a string that stands in place of a command.
      const bool is_bare_string = i == 0 && word.span.of(script).find_first_of("'\"@") == 0;
      // What echo does not know as an option, it prints.
      const bool is_flag =
          is_option(word) && (!prints || word.text.find_first_not_of("-neE") == std::string::npos);
      const bool is_text = word.role == WordRole::argument && (i >= first_text || is_bare_string) &&
                           !is_flag && word.text != target;
      if (!word.text.empty() && (is_text || word.role == WordRole::input)) {
        texts.push_back(word.span);
      }
    }
  }

  /// A script given to another shell, as in `sh -c '...'`, goes whole if it writes such text.
  void add_inner_scripts(const ShellCommand& command, std::string_view script,
                         const std::string& folder, std::vector<Span>& texts) {
    constexpr std::size_t deepest = 3;
    for (const auto& [word, text] : scripts_within(command, script)) {
      if (depth_ < deepest && text.contains(' ')) {
        ++depth_;
        if (!written_texts(text, folder).empty()) {
          texts.push_back(word);
        }
        --depth_;
      }
    }
  }

  std::vector<Span> written_texts(std::string_view script, const std::string& folder) {
    const std::vector<Pipeline> pipelines = split_script(script);
    std::vector<ShellPlace> places = places_of(pipelines, folder);
    std::vector<Span> texts;
    // From the end, since in `{ echo a; echo b; } > FILE` the file comes last.
    std::string_view group_target;
    for (const Pipeline& pipeline : std::views::reverse(pipelines)) {
      const ShellPlace place = std::move(places.back());
      places.pop_back();
      std::string_view target = private_target(pipeline, place.folder);
      const ShellCommand& first = pipeline.front();
      if (target.empty()) {
        target = group_target.empty() ? place.output : group_target;
      } else if (!first.empty() && is_among(first.front().text, {"}", ")", "done", "fi"})) {
        group_target = target;
      }
      for (const ShellCommand& command : pipeline) {
        add_inner_scripts(command, script, place.folder, texts);
        const std::size_t before = texts.size();
        if (!target.empty()) {
          add_texts(command, script, target, texts);
        }
        note(texts.size() > before ? target : "");
      }
    }
    std::ranges::sort(texts);
    return texts;
  }

  std::string without_written_text(const std::string& script, const std::string& folder) {
    std::string kept;
    std::size_t done = 0;
    for (const Span text : written_texts(script, folder)) {
      if (text.begin >= done) {
        kept.append(Span{done, text.begin}.of(script)).append(unsent_marker);
        done = text.end;
      }
    }
    return kept.append(script, done);
  }

  const PrivateFiles* files_;
  /// The folder that the call asks to run in.
  std::string start_;
  std::string file_;
  std::size_t depth_ = 0;
};

}  // namespace

void leave_out_private_writes(GatedCall& call, const PrivateFiles& files) {
  PrivateWrites writes(files, call.arguments);
  writes.leave_out(call.arguments, call.is_edit);
  if (!writes.file().empty()) {
    call.left_out =
        fmt::format("what it writes to {} is never sent, as such files hold credentials",
                    egress::quotable(writes.file(), {}));
  }
}

}  // namespace jevcore::gates
