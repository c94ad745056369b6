#include "input/claims.hpp"

#include "base/text.hpp"
#include "base/windowing.hpp"
#include "base/words.hpp"
#include "input/conversion.hpp"
#include "input/sentence_ends.hpp"

#include <cmark.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

namespace jevcore::input {
namespace {

/// A line of a paragraph, without its markup.
struct ProseLine {
  std::size_t number = 0;
  std::string text;
  /// The text with a letter for each byte of code, whose marks end no sentence and no cell.
  std::string shape;

  void add(std::string_view piece, bool is_code = false) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    while (!piece.empty()) {
      const bool is_space = piece.starts_with(no_break_space);
      text += is_space ? ' ' : piece.front();
      shape += is_code ? 'X' : text.back();
      piece.remove_prefix(is_space ? no_break_space.size() : 1);
    }
  }
};

using Paragraph = std::vector<ProseLine>;
using AddSentence = std::function<void(std::string_view text, std::size_t line)>;

/// Whether the text has a letter, a digit, or anything beyond ASCII.
bool has_words(std::string_view text) {
  return text.find_first_not_of(R"( !"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)") != std::string_view::npos;
}

/// A block of HTML may hold prose too.
Paragraph lines_outside_tags(std::string_view html, std::size_t first_line) {
  Paragraph lines{{.number = first_line}};
  for (std::string_view tag_end; !html.empty(); html.remove_prefix(1)) {
    if (html.starts_with('\n')) {
      lines.push_back({.number = lines.back().number + 1});
    } else if (tag_end.empty() && html.starts_with('<') && !html.starts_with("< ")) {
      tag_end = html.starts_with("<!--") ? "-->" : ">";
    } else if (tag_end.empty()) {
      lines.back().add(html.substr(0, 1));
    } else if (html.starts_with(tag_end)) {
      html.remove_prefix(std::exchange(tag_end, {}).size() - 1);
      const bool is_parted =
          lines.back().text.ends_with(' ') || html.find_first_of(" .,;:!?", 1) == 1;
      lines.back().add(is_parted ? "" : " ");
    }
  }
  return lines;
}

/// Calls `visit` for the node and each one below it, in their order.
void walk(cmark_node* root, const std::function<void(cmark_node*)>& visit) {
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> nodes(cmark_iter_new(root),
                                                                      &cmark_iter_free);
  for (auto event = cmark_iter_next(nodes.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(nodes.get())) {
    if (event == CMARK_EVENT_ENTER) {
      visit(cmark_iter_get_node(nodes.get()));
    }
  }
}

Paragraph lines_of_paragraph(cmark_node* paragraph) {
  Paragraph lines{{.number = static_cast<std::size_t>(cmark_node_get_start_line(paragraph))}};
  walk(paragraph, [&](cmark_node* node) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      // Code may have run over more lines than one.
      const std::size_t reached = cmark_node_get_end_line(cmark_node_previous(node));
      lines.push_back({.number = std::max(lines.back().number, reached) + 1});
    } else if (const char* literal = cmark_node_get_literal(node)) {
      lines.back().add(literal, type != CMARK_NODE_TEXT);
    }
  });
  return lines;
}

std::vector<std::string_view> cells_of(const ProseLine& row) {
  std::vector<std::string_view> cells;
  for (std::size_t begin = row.shape.starts_with('|') ? 1 : 0; begin < row.shape.size();) {
    const std::size_t end = std::min(row.shape.find('|', begin), row.shape.size());
    cells.push_back(trim(Span{begin, end}.of(row.text)));
    begin = end + 1;
  }
  return cells;
}

bool is_table_rule(const ProseLine& line) {
  return line.text.contains('|') && line.text.contains('-') &&
         line.text.find_first_not_of("|-: ") == std::string::npos;
}

/// Each cell is named by its column, so that the row stands alone.
void add_table_rows(const ProseLine& header, std::span<const ProseLine> rows,
                    const AddSentence& add) {
  const std::vector<std::string_view> names = cells_of(header);
  for (const ProseLine& row : rows) {
    const std::vector<std::string_view> cells = cells_of(row);
    std::vector<std::string> named;
    for (std::size_t i = 0; i < cells.size() && cells.size() == names.size(); ++i) {
      named.push_back(fmt::format("{}{}{}", names[i], names[i].empty() ? "" : ": ", cells[i]));
    }
    add(named.empty() ? row.text : fmt::to_string(fmt::join(named, "; ")), row.number);
  }
}

void add_sentences(std::span<const ProseLine> lines, const AddSentence& add) {
  ProseLine whole;
  std::vector<std::size_t> line_of_byte;
  for (const ProseLine& line : lines) {
    const std::string_view text = trim(line.text);
    if (text.empty()) {
      continue;
    }
    // Chinese and Japanese wrap between any two characters.
    const bool is_joined =
        whole.text.empty() || (words::is_unspaced(text) && !is_ascii({&whole.text.back(), 1}));
    whole.add(is_joined ? "" : " ");
    whole.text += text;
    whole.shape += line.shape.substr(text.data() - line.text.data(), text.size());
    line_of_byte.resize(whole.text.size(), line.number);
  }
  for (std::size_t begin = 0, at = 0; at < whole.text.size(); ++at) {
    const std::size_t end = at + 1 == whole.text.size() ? at + 1 : sentence_end_at(whole.shape, at);
    if (end > 0) {
      const std::size_t first = std::min(whole.text.find_first_not_of(' ', begin), at);
      add(Span{first, end}.of(whole.text), line_of_byte[first]);
      begin = end;
      at = end - 1;
    }
  }
}

/// CommonMark has no tables, so one comes as a paragraph.
void add_paragraph(std::span<const ProseLine> lines, const AddSentence& add) {
  const std::size_t rule = std::ranges::find_if(lines, is_table_rule) - lines.begin();
  if (rule == 0 || rule == lines.size()) {
    add_sentences(lines, add);
  } else {
    add_sentences(lines.first(rule - 1), add);
    add_table_rows(lines[rule - 1], lines.subspan(rule + 1), add);
  }
}

std::string without_indents(std::string_view text) {
  std::string flush;
  for (const char byte : text) {
    if ((byte != ' ' && byte != '\t') || !(flush.empty() || flush.ends_with('\n'))) {
      flush += byte;
    }
  }
  return flush;
}

bool is_markdown(std::string_view name) {
  const Converter* converter = converter_for(name);
  const std::string lower = ascii_lower(name);
  return lower.ends_with(".md") || lower.ends_with(".markdown") ||
         (converter != nullptr && converter->kind == Converter::Kind::prose);
}

}  // namespace

std::vector<Sentence> sentences_of_document(std::string_view name, std::string_view text) {
  std::vector<std::size_t> line_starts{0};
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    line_starts.push_back(at + 1);
  }
  std::vector<Sentence> sentences;
  const AddSentence add = [&](std::string_view sentence, std::size_t line) {
    if (has_words(sentence)) {
      sentences.push_back(
          {std::string(sentence), line_starts[std::min(line, line_starts.size()) - 1]});
    }
  };
  const std::string source = is_markdown(name) ? std::string(text) : without_indents(text);
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parse_document(source.data(), source.size(), CMARK_OPT_SOURCEPOS), &cmark_node_free);
  walk(document.get(), [&](cmark_node* node) {
    if (cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH) {
      add_paragraph(lines_of_paragraph(node), add);
    } else if (cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK) {
      add_sentences(
          lines_outside_tags(cmark_node_get_literal(node), cmark_node_get_start_line(node)), add);
    }
  });
  return sentences;
}

bool looks_like_wrapped_prose(std::span<const Item> lines) {
  bool has_break = false;
  bool has_stop = false;
  bool is_open = false;
  std::size_t previous = 0;
  for (const Item& item : lines) {
    const std::string_view line = item.value.is_string() ? trim(text_of(item.value)) : "";
    const bool continues =
        !line.empty() && ((line.front() >= 'a' && line.front() <= 'z') || words::is_unspaced(line));
    has_break = has_break || (is_open && continues && item.origin.line == previous + 1);
    std::size_t end = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
      end = std::max(end, sentence_end_at(line, at));
    }
    has_stop = has_stop || end > 0;
    is_open = end < line.size();
    previous = item.origin.line;
  }
  return has_break && has_stop;
}

}  // namespace jevcore::input
