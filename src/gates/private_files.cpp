#include "gates/private_files.hpp"

#include "base/text.hpp"
#include "gates/tool_kinds.hpp"
#include "io/file_access.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace jevcore::gates {
namespace {

constexpr std::size_t longest_path = 4096;

/// Where a read or a write of `path` would land.
io::Path behind_links(const io::Path& path) {
  std::error_code error;
  if (io::Path real = io::real_path(path, error); !error) {
    return real;
  }
  io::Path parent = io::real_path(path.parent_path(), error);
  if (error) {
    return path;
  }
  // A link to a file that does not exist yet still takes a write there.
  const io::Path target = std::filesystem::read_symlink(path, error);
  return parent / (error ? path.filename() : target);
}

/// Without the escape sequences by which a search colours names and matches.
std::string without_colour(std::string_view text) {
  std::string plain;
  for (auto at = text.find("\x1b["); at != std::string_view::npos; at = text.find("\x1b[")) {
    plain += text.substr(0, at);
    const std::size_t last = text.find_first_not_of("0123456789;:", at + 2);
    text = last == std::string_view::npos ? "" : text.substr(last + 1);
  }
  return plain.append(text);
}

/// A line of context is "PATH-7-text", and the path may hold hyphens of its own.
void add_parts_before_hyphens(std::string_view field, std::vector<std::string_view>& sources) {
  constexpr std::size_t most_hyphens = 32;
  std::size_t hyphen = field.find('-');
  for (std::size_t tried = 0; hyphen != std::string_view::npos && tried < most_hyphens; ++tried) {
    sources.push_back(field.substr(0, hyphen));
    hyphen = field.find('-', hyphen + 1);
  }
}

/// The ways to read a line of a search's output as naming a file: "PATH:7:text" or "PATH-7-text",
/// either of them after "REVISION:", or a heading such as "PATH", "File: PATH" or "==> PATH <==".
std::vector<std::string_view> sources_named_by(std::string_view line) {
  constexpr std::size_t most_heading_words = 5;
  line = trim(line.substr(0, longest_path));
  const bool has_drive = line.size() > 2 && (line[2] == '/' || line[2] == '\\');
  const std::string_view head = line.substr(0, line.find(':', has_drive ? 2 : 0));
  std::vector<std::string_view> sources{head};
  add_parts_before_hyphens(head, sources);
  const std::string_view rest = line.substr(std::min(line.size(), head.size() + 1));
  const std::string_view second = rest.substr(0, rest.find(':'));
  add_parts_before_hyphens(second, sources);
  if (second.size() < rest.size()) {
    sources.push_back(second);
  }
  if (rest.empty() || rest.starts_with(' ')) {
    sources.push_back(trim(rest));
    if (const auto words = split(line, " \t:*`\"'<>()[]=,"); words.size() <= most_heading_words) {
      sources.insert(sources.end(), words.begin(), words.end());
    }
  }
  return sources;
}

/// Looks through a result for the name of a never-read file.
class SourceFinder {
public:
  /// Names may be relative to any of these folders.
  explicit SourceFinder(std::vector<PrivateFiles> views) : views_(std::move(views)) {}

  bool finds_in(const Json& value) {
    if (value.is_string()) {
      return finds_in_text(without_colour(text_of(value)));
    }
    if (value.is_object()) {
      return std::ranges::any_of(members_of(value), [this](const auto& entry) {
        return is_private(entry.first) || finds_in(entry.second);
      });
    }
    return value.is_array() &&
           std::ranges::any_of(value, [this](const Json& part) { return finds_in(part); });
  }

private:
  /// MCP tools often put JSON, or lines of it, in their text.
  bool finds_in_json(std::string_view text) {
    if (!text.starts_with('{') && !text.starts_with('[')) {
      return false;
    }
    const auto value = parse_json(text);
    return value && finds_in(*value);
  }

  bool finds_in_text(std::string_view text) {
    const auto lines = split(text, "\r\n");
    return (lines.size() > 1 && finds_in_json(trim(text))) ||
           std::ranges::any_of(lines, [this](std::string_view line) {
             return finds_in_json(trim(line)) ||
                    std::ranges::any_of(sources_named_by(line),
                                        [this](std::string_view name) { return is_private(name); });
           });
  }

  bool is_private(std::string_view name) {
    return seen_.emplace(name).second &&
           std::ranges::any_of(views_, [&](const auto& view) { return view.contains(name); });
  }

  std::vector<PrivateFiles> views_;
  std::set<std::string> seen_;
};

/// Every string among the arguments, but for what is sought, may be a place to look in.
void collect_places(const Json& value, std::vector<std::string_view>& places) {
  if (value.is_string()) {
    places.emplace_back(text_of(value));
  } else if (value.is_structured()) {
    for (const auto& entry : value.items()) {
      if (!is_query_argument(entry.key())) {
        collect_places(entry.value(), places);
      }
    }
  }
}

}  // namespace

bool PrivateFiles::contains(std::string_view path) const {
  if (path.empty() || path.size() > longest_path || path.contains('\0')) {
    return false;
  }
  constexpr std::string_view file_scheme = "file://";
  std::string text(path.substr(path.starts_with(file_scheme) ? file_scheme.size() : 0));
  std::ranges::replace(text, '\\', '/');
  for (const std::string_view start : {"~/", "$HOME/", "${HOME}/"}) {
    if (text.starts_with(start)) {
      text.replace(0, start.size() - 1, io::to_text(home));
    }
  }
  const io::Path written = folder / io::to_path(text);
  if (io::is_never_read_path(written.lexically_normal())) {
    return true;
  }
  // On Windows, merely looking at //host/share would connect to that host.
  if (io::on_windows && text.starts_with("//")) {
    return false;
  }
  const io::Path real = behind_links(written);
  std::error_code error;
  return io::is_never_read_path(real.lexically_normal()) ||
         (env_file && std::filesystem::equivalent(real, *env_file, error));
}

bool draws_on_private_file(const Json& arguments, const Json& result, const PrivateFiles& files) {
  std::vector<std::string_view> places;
  collect_places(arguments, places);
  std::vector<PrivateFiles> views{files};
  for (const std::string_view place : places) {
    if (files.contains(place)) {
      return true;
    }
    // Some hosts give the names in a result from the folder that was searched.
    const io::Path searched = files.folder / io::to_path(place);
    if (std::error_code error; std::filesystem::is_directory(searched, error)) {
      views.push_back({searched, files.home, files.env_file});
    }
  }
  return SourceFinder(std::move(views)).finds_in(result);
}

}  // namespace jevcore::gates
