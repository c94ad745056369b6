#include "gates/tool_kinds.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <initializer_list>

namespace jevcore::gates {
namespace {

/// "WebFetch" and "web_fetch" both give "web fetch".
std::string spaced_words(std::string_view name) {
  const auto is_upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_lower = [&](std::size_t i) {
    return i < name.size() && name[i] >= 'a' && name[i] <= 'z';
  };
  std::string words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && is_upper(i) && (is_lower(i - 1) || is_lower(i + 1))) {
      words += ' ';
    }
    words += is_upper(i) || is_lower(i) ? name[i] : ' ';
  }
  return ascii_lower(words);
}

bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted) {
  // In mcp__search__reindex, "search" is only the server.
  const auto server_end = name.rfind("__");
  const std::string spaced =
      spaced_words(name.substr(server_end == std::string_view::npos ? 0 : server_end));
  const auto words = split(spaced, " ");
  return std::ranges::find_first_of(words, wanted) != words.end();
}

bool is_patch(const Json& value) {
  return value.is_string() && trim(text_of(value)).starts_with(patch_opening);
}

/// A pattern such as ".*" or "\S", or a prompt that is only an address, reads everything.
bool names_something(const Json& query) {
  if (!query.is_string()) {
    return query.is_structured() && std::ranges::any_of(query, names_something);
  }
  const std::string_view text = trim(text_of(query));
  if (text.contains("://") && !text.contains(' ')) {
    return false;
  }
  for (std::size_t i = 0; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (!std::string_view(" .*+?^$|()[]{}/\\").contains(text[i])) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_repeatable(std::string_view tool) {
  return has_word(tool, {"read", "search", "grep", "glob", "list", "fetch"}) &&
         !has_word(tool, {"add",       "and",    "append",  "apply",  "archive", "clear",  "create",
                          "delete",    "drop",   "edit",    "exec",   "execute", "insert", "mark",
                          "modify",    "move",   "patch",   "pop",    "post",    "push",   "put",
                          "remove",    "rename", "replace", "run",    "save",    "send",   "set",
                          "subscribe", "sync",   "update",  "upload", "write"});
}

bool is_edit(const GatedCall& call) {
  const bool writes = has_word(call.name, {"append", "create", "edit", "editor", "insert", "patch",
                                           "replace", "save", "update", "write"});
  const bool runs = has_word(call.name, {"bash", "command", "exec", "execute", "job", "process",
                                         "run", "shell", "stdin", "task", "terminal"});
  if (!writes || runs || !call.arguments.is_object()) {
    return writes && !runs && is_patch(call.arguments);
  }
  // An editor's `command` is one word, such as "insert", or a patch.
  if (const auto command = trim(text_member(call.arguments, "command")); command.contains(' ')) {
    return command.starts_with(patch_opening);
  }
  return std::ranges::any_of(members_of(call.arguments), [](const auto& argument) {
    return is_path_argument(argument.first) || is_patch(argument.second);
  });
}

bool says_what_it_seeks(const Json& arguments) {
  return arguments.is_object() &&
         std::ranges::any_of(members_of(arguments), [](const auto& argument) {
           return is_query_argument(argument.first) && names_something(argument.second);
         });
}

bool is_path_argument(std::string_view name) {
  return has_word(name, {"path", "paths", "filepath", "file", "files", "filename"}) &&
         !has_word(name, {"text", "content", "contents", "data"});
}

bool is_content_argument(std::string_view name) {
  // Every word must fit, since `sql_text` or `query_string` is run.
  const std::string spaced = spaced_words(name);
  const auto words = split(spaced, " ");
  return !words.empty() && std::ranges::all_of(words, [](std::string_view word) {
    return has_word(
        word, {"content", "contents", "text", "string", "str", "source", "lines", "diff", "patch",
               "instruction", "old", "new", "file", "insert", "proposed", "ai"});
  }) && !is_path_argument(name);
}

bool is_query_argument(std::string_view name) {
  // A pattern that only chooses among files does not say what is wanted from them.
  return has_word(name, {"pattern", "regex", "query", "queries", "q", "prompt", "question",
                         "keyword", "keywords", "search", "term", "terms"}) &&
         !has_word(name, {"exclude", "ignore", "include", "file", "path", "mode", "type"});
}

}  // namespace jevcore::gates
