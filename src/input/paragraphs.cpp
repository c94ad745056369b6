#include "input/paragraphs.hpp"

#include <expat.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <type_traits>
#include <utility>

namespace jevcore::input {
namespace {

/// Where a format keeps its text. Each list is parted by spaces.
struct Layout {
  std::string_view extension;
  /// What the names of the archive's parts hold.
  std::string_view body_parts;
  std::string_view margin_parts;
  /// How the names of the elements that hold text begin.
  std::string_view text_holders;
};

constexpr auto layouts = std::to_array<Layout>({
    {"docx", "word/document word/footnotes word/endnotes word/diagrams/data",
     "word/header word/footer", "w:t a:t"},
    {"odt", "content.xml", "styles.xml", "text:"},
    {"epub", ".xhtml .htm", "", ""},
    {"xlsx", "xl/drawings/drawing", "", "a:t"},
});

/// Elements by the names that word processors give them, whose prefixes are the same in all.
bool is_paragraph(std::string_view name) {
  constexpr auto names =
      std::to_array<std::string_view>({"w:p", "a:p", "text:p", "text:h", "p", "td"});
  return std::ranges::find(names, name) != names.end();
}

bool is_space(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"w:tab", "w:br", "a:br", "text:s", "text:tab", "text:line-break", "br"});
  return std::ranges::find(names, name) != names.end();
}

/// What a reader of the page does not see as text, or sees elsewhere.
bool is_unseen(std::string_view name) {
  constexpr auto names =
      std::to_array<std::string_view>({"mc:Fallback", "w:moveFrom", "w:pPr", "text:tracked-changes",
                                       "text:note-citation", "office:annotation", "nav"});
  return std::ranges::find(names, name) != names.end();
}

/// Gathers paragraphs from expat's events. A text box or a note is a paragraph within another.
class ParagraphReader {
public:
  explicit ParagraphReader(const Layout& layout) : text_holders_(split(layout.text_holders, " ")) {}

  void begin(std::string_view name) {
    const auto begins_name = [&](std::string_view start) { return name.starts_with(start); };
    const bool is_hidden = is_unseen(name) || (!elements_.empty() && elements_.back().is_hidden);
    elements_.push_back(
        {is_hidden, text_holders_.empty() || std::ranges::any_of(text_holders_, begins_name)});
    if (is_paragraph(name)) {
      open_.emplace_back();
    } else if (is_space(name) && !is_hidden) {
      add(" ");
    }
    starts_run_ = true;
  }

  void text(std::string_view text) {
    if (!elements_.back().is_hidden && elements_.back().holds_text) {
      add(text);
    }
  }

  void end(std::string_view name) {
    elements_.pop_back();
    starts_run_ = true;
    if (is_paragraph(name)) {
      if (!open_.back().empty()) {
        paragraphs_.push_back(std::move(open_.back()));
      }
      open_.pop_back();
    }
  }

  std::size_t depth() const { return elements_.size(); }
  std::vector<TextRuns> take() { return std::move(paragraphs_); }

private:
  struct Element {
    bool is_hidden;
    bool holds_text;
  };

  void add(std::string_view text) {
    if (!open_.empty()) {
      if (std::exchange(starts_run_, false)) {
        open_.back().emplace_back();
      }
      open_.back().back() += text;
    }
  }

  std::vector<std::string_view> text_holders_;
  std::vector<Element> elements_;
  std::vector<TextRuns> open_;
  std::vector<TextRuns> paragraphs_;
  bool starts_run_ = true;
};

/// Reads the archive's current part. `total` counts the bytes of all parts.
Result<void> read_part(unzFile archive, ParagraphReader& reader, std::size_t& total) {
  const std::unique_ptr<std::remove_pointer_t<XML_Parser>, decltype(&XML_ParserFree)> owner(
      XML_ParserCreate(nullptr), XML_ParserFree);
  XML_Parser parser = owner.get();
  XML_SetUserData(parser, &reader);
  // XHTML's own entities, such as `&nbsp;`, are then passed over.
  XML_UseForeignDTD(parser, XML_TRUE);
  XML_SetElementHandler(
      parser,
      [](void* to, const char* name, const char**) {
        static_cast<ParagraphReader*>(to)->begin(name);
      },
      [](void* to, const char* name) { static_cast<ParagraphReader*>(to)->end(name); });
  XML_SetCharacterDataHandler(parser, [](void* to, const char* text, int size) {
    static_cast<ParagraphReader*>(to)->text({text, static_cast<std::size_t>(size)});
  });
  // Each open element takes memory, far more than its tag.
  constexpr std::size_t deepest = 10'000;
  std::string buffer(65536, '\0');
  bool is_sound = unzOpenCurrentFile(archive) == UNZ_OK;
  for (int count = 1; is_sound && count > 0;) {
    count = unzReadCurrentFile(archive, buffer.data(), static_cast<unsigned>(buffer.size()));
    total += static_cast<std::size_t>(std::max(count, 0));
    if (total > max_document_bytes) {
      return fail("unpacked, it is larger than {} MiB, the limit", max_document_bytes / mebibyte);
    }
    is_sound = count >= 0 &&
               XML_Parse(parser, buffer.data(), count, count == 0 ? 1 : 0) == XML_STATUS_OK &&
               reader.depth() < deepest;
  }
  if (!is_sound || unzCloseCurrentFile(archive) != UNZ_OK) {
    return fail("a part of it is damaged");
  }
  return {};
}

bool is_current_part_among(unzFile archive, const std::vector<std::string_view>& parts) {
  std::array<char, 1024> buffer{};
  unzGetCurrentFileInfo64(archive, nullptr, buffer.data(), buffer.size() - 1, nullptr, 0, nullptr,
                          0);
  const std::string_view name = buffer.data();
  return !name.ends_with(".rels") &&
         std::ranges::any_of(parts, [&](std::string_view part) { return name.contains(part); });
}

}  // namespace

Result<std::vector<TextRuns>> paragraphs_in(const Conversion& conversion, PageMargins margins) {
  const auto* layout =
      std::ranges::find(layouts, conversion.converter().extension, &Layout::extension);
  const std::unique_ptr<void, decltype(&unzClose)> archive(
      layout == layouts.end() ? nullptr : unzOpen64(io::to_text(conversion.copy()).c_str()),
      unzClose);
  if (!archive) {
    return {};
  }
  const std::string names = fmt::format(
      "{} {}", layout->body_parts, margins == PageMargins::included ? layout->margin_parts : "");
  const std::vector<std::string_view> parts = split(names, " ");
  ParagraphReader reader(*layout);
  std::size_t total = 0;
  for (int found = unzGoToFirstFile(archive.get()); found == UNZ_OK;
       found = unzGoToNextFile(archive.get())) {
    if (is_current_part_among(archive.get(), parts)) {
      JEV_CHECK(read_part(archive.get(), reader, total));
    }
  }
  return reader.take();
}

}  // namespace jevcore::input
