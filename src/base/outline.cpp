#include "base/outline.hpp"

#include "base/text.hpp"
#include "base/words.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace jevcore::outline {
namespace {

constexpr std::size_t shortest_section = 200;
constexpr std::size_t longest_section = 6000;
constexpr std::size_t widest_passage = 2000;
constexpr std::size_t sketch_bytes = 280;
constexpr std::size_t longest_sketched_line = 160;

struct TextLine {
  /// With its line end.
  Span span;
  std::size_t indent = 0;
  bool is_blank = false;
};
using TextLines = std::span<const TextLine>;

std::vector<TextLine> lines_in(std::string_view text, Span span) {
  text = text.substr(0, span.end);
  std::vector<TextLine> lines;
  for (std::size_t begin = span.begin; begin < span.end; begin = lines.back().span.end) {
    const std::size_t end = std::min(text.find('\n', begin), span.end - 1) + 1;
    std::size_t first = begin;
    while (first < end && (text[first] == ' ' || text[first] == '\t')) {
      ++first;
    }
    lines.push_back({{begin, end}, first - begin, first == end || text[first] == '\n'});
  }
  return lines;
}

Span span_of(TextLines lines) {
  return {lines.front().span.begin, lines.back().span.end};
}

bool opens_paragraph(TextLines lines, std::size_t at) {
  return lines[at - 1].is_blank && !lines[at].is_blank;
}

/// Cuts where the least indented paragraphs open, and again inside what is still too long.
void add_sections(std::string_view text, TextLines lines, std::size_t depth,
                  std::vector<Span>& sections) {
  constexpr std::size_t deepest = 4;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (std::size_t at = 1; at < lines.size(); ++at) {
    least = opens_paragraph(lines, at) ? std::min(least, lines[at].indent) : least;
  }
  // Text that is short enough is cut only at the margin, which keeps a function's body together.
  const bool is_short = span_of(lines).size() <= longest_section;
  if (is_short && (depth > 0 || least > 0)) {
    sections.push_back(span_of(lines));
    return;
  }
  if (depth == deepest) {
    std::ranges::copy(passages_of(text, span_of(lines), widest_passage),
                      std::back_inserter(sections));
    return;
  }
  std::size_t first = 0;
  for (std::size_t at = 1; at <= lines.size(); ++at) {
    const TextLines part = lines.subspan(first, at - first);
    if (at == lines.size() || (opens_paragraph(lines, at) && lines[at].indent == least &&
                               span_of(part).size() >= shortest_section)) {
      add_sections(text, part, depth + 1, sections);
      first = at;
    }
  }
}

/// How many of the lines make the next passage. It ends with a paragraph if one ends late enough.
std::size_t passage_length(std::string_view text, TextLines lines, std::size_t room) {
  // Passages of even length, so that the last is not a closing brace alone.
  const std::size_t count = (lines.size() + most_passage_lines - 1) / most_passage_lines;
  const std::size_t most = (lines.size() + count - 1) / count;
  std::size_t length = 0;
  for (std::size_t width = 0; length < most; ++length) {
    width += json_width(lines[length].span.of(text));
    if (width > room) {
      break;
    }
    // A passage is cited by its page, so it does not run over a page break.
    if (lines[length].span.of(text).ends_with(page_break)) {
      return length + 1;
    }
  }
  for (std::size_t at = length; length < lines.size() && at > length * 2 / 3; --at) {
    if (opens_paragraph(lines, at)) {
      return at;
    }
  }
  return length;
}

/// The least indented of the lines that open with a word, which comments and braces do not.
std::vector<Span> heading_lines(std::string_view text, TextLines lines) {
  std::vector<Span> headings;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const auto& [span, indent, is_blank] : lines) {
    if (is_blank || indent > least ||
        (text[span.begin + indent] != '_' && !words::begins_at(text, span.begin + indent))) {
      continue;
    }
    if (indent < least) {
      headings.clear();
    }
    least = indent;
    headings.push_back(span);
  }
  return headings;
}

/// Without its line end, and no longer than a sketch can show.
Span clipped(std::string_view text, Span line) {
  std::size_t end = line.end - (line.of(text).ends_with('\n') ? 1 : 0);
  if (end > line.begin + longest_sketched_line) {
    for (end = line.begin + longest_sketched_line; !starts_character(text[end]);) {
      --end;
    }
  }
  return {line.begin, end};
}

}  // namespace

std::vector<Span> sections_of(std::string_view text) {
  std::vector<Span> sections;
  if (!text.empty()) {
    add_sections(text, lines_in(text, {0, text.size()}), 0, sections);
  }
  return sections;
}

std::vector<Span> passages_of(std::string_view text, Span span, std::size_t room) {
  room = std::min(room, widest_passage);
  const std::vector<TextLine> lines = lines_in(text, span);
  std::vector<Span> passages;
  for (TextLines rest = lines; !rest.empty();) {
    const std::size_t length = passage_length(text, rest, room);
    if (length > 0) {
      passages.push_back(span_of(rest.first(length)));
    } else {
      std::ranges::copy(split_into_windows(text, rest.front().span, room),
                        std::back_inserter(passages));
    }
    rest = rest.subspan(std::max<std::size_t>(length, 1));
  }
  return passages;
}

std::string headings_of(std::string_view text, Span section) {
  std::string headings;
  for (const Span line : heading_lines(text, lines_in(text, section))) {
    if (headings.size() < longest_sketched_line) {
      headings.append(clipped(text, line).of(text)).push_back('\n');
    }
  }
  return headings;
}

std::vector<Span> sketch_of(std::string_view text, Span section, const LexicalQuery& query) {
  const std::vector<TextLine> lines = lines_in(text, section);
  std::vector<Span> sketch;
  std::size_t bytes = 0;
  const auto take = [&](Span whole_line, std::size_t most_bytes) {
    const Span line = clipped(text, whole_line);
    if (bytes + line.size() <= most_bytes && std::ranges::count(sketch, line) == 0) {
      sketch.push_back(line);
      bytes += line.size() + 1;
    }
  };
  for (const Span heading : heading_lines(text, lines)) {
    take(heading, sketch_bytes * 2 / 3);
  }
  std::vector<std::pair<double, Span>> by_share;
  for (const TextLine& line : lines) {
    // Lines that are only braces or a rule say nothing.
    constexpr std::size_t shortest_telling = 8;
    if (!line.is_blank && (line.span.size() > line.indent + shortest_telling || bytes == 0)) {
      by_share.emplace_back(query.share_in(clipped(text, line.span).of(text)), line.span);
    }
  }
  std::ranges::stable_sort(by_share, std::greater{}, &std::pair<double, Span>::first);
  for (const auto& [share, line] : by_share) {
    take(line, share > 0 ? sketch_bytes : sketch_bytes * 2 / 3);
  }
  std::ranges::sort(sketch);
  return sketch;
}

}  // namespace jevcore::outline
