#include "secrets/text/byte_blocks.hpp"
#include "secrets/views/views.hpp"

namespace jevcore::secrets {
namespace {

/// The content of a string in double quotes, which ends with its line if it is cut short.
struct QuotedLines {
  Excerpt content;
  bool has_break = false;
};

/// The next quote, backslash or line break, or else the end of the text.
Cursor next_mark(Cursor at) {
  return first_marked(at, at + at.ahead().size(), [](std::string_view text) {
    const Block block = block_at(text, 0);
    return bits_of((block == '"') | (block == '\\') | (block == '\n'));
  });
}

/// The next quote or line break, whatever stands before it.
Cursor next_opening(Cursor at) {
  while ((at = next_mark(at)).at('\\')) {
    ++at;
  }
  return at;
}

QuotedLines read_quoted_lines(Cursor begin) {
  Cursor at = begin;
  bool has_break = false;
  while ((at = next_mark(at)).at('\\')) {
    has_break = has_break || at.at("\\n");
    at = at + (at.peek(1) != '\n' ? 2 : 1);
  }
  return {{begin, begin + begin.until(at).size()}, has_break};
}

void add_unescaped(Excerpt content, View& lines) {
  for (Cursor at = content.begin; at < content.end;) {
    const Cursor escape = at.first_ahead("\\", content.end - at).value_or(content.end);
    lines.keep({at, escape});
    if (escape == content.end) {
      break;
    }
    at = std::min(escape + 2, content.end);
    if (escape.at_any({"\\n", "\\t"})) {
      lines.put(escape.at("\\n") ? "\n" : "\t", {escape, at});
    } else if (!escape.at("\\r")) {
      lines.keep({escape.at("\\\"") ? escape + 1 : escape, at});
    }
  }
  if (!lines.text().ends_with('\n')) {
    lines.put("\n", {content.end - 1, content.end});
  }
}

/// Adds the strings of the line at `at`, and returns where the next line begins.
Cursor add_quoted_lines(Cursor at, View& lines) {
  for (at = next_opening(at); at.at('"'); at = next_opening(at.past_any({"\""}))) {
    const auto [content, has_break] = read_quoted_lines(at + 1);
    if (has_break) {
      add_unescaped(content, lines);
    }
    at = content.end;
  }
  return at + 1;
}

}  // namespace

[[gnu::flatten]] void for_each_quoted_run(std::string_view text, const ViewVisitor& visit) {
  if (!text.contains("\\n")) {
    return;
  }
  View lines;
  for (Cursor at(text); !at.at_end();) {
    const std::size_t before = lines.text().size();
    at = add_quoted_lines(at, lines);
    if (!lines.text().empty() && (lines.text().size() == before || at.at_end())) {
      visit(lines);
      lines.clear();
    }
  }
}

}  // namespace jevcore::secrets
