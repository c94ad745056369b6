#include "input/paragraphs.hpp"

#include <expat.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <map>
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

enum class Role { none, paragraph, space, table, row, cell, unseen };

/// By the names that word processors give their elements, whose prefixes are the same in all.
Role role_of(std::string_view element) {
  static constexpr auto names = std::to_array<std::pair<Role, std::string_view>>({
      {Role::paragraph, "w:p a:p text:p text:h p"},
      {Role::space, "w:tab w:br a:br text:s text:tab text:line-break br"},
      {Role::table, "w:tbl table:table table"},
      {Role::row, "w:tr table:table-row tr"},
      {Role::cell, "w:tc table:table-cell td th"},
      // What a reader of the page does not see as text, or sees elsewhere.
      {Role::unseen,
       "mc:Fallback w:moveFrom w:pPr text:tracked-changes text:note-citation office:annotation "
       "nav"},
  });
  static const auto roles = [] {
    std::map<std::string_view, Role> by_name;
    for (const auto& [role, list] : names) {
      for (const std::string_view name : split(list, " ")) {
        by_name[name] = role;
      }
    }
    return by_name;
  }();
  const auto found = roles.find(element);
  return found == roles.end() ? Role::none : found->second;
}

/// Gathers paragraphs from expat's events. A text box or a note is a paragraph within another. A
/// table counts as one, since a cell means little without its row and its column's title.
class ParagraphReader {
public:
  explicit ParagraphReader(const Layout& layout) : text_holders_(split(layout.text_holders, " ")) {}

  void begin(std::string_view name) {
    const bool is_hidden = !elements_.empty() && elements_.back().role == Role::unseen;
    Role role = is_hidden ? Role::unseen : role_of(name);
    if (is_in_table_ && (role == Role::paragraph || role == Role::table)) {
      role = Role::space;
    }
    const auto begins_name = [&](std::string_view start) { return name.starts_with(start); };
    elements_.push_back(
        {role, text_holders_.empty() || std::ranges::any_of(text_holders_, begins_name)});
    if (role == Role::paragraph || role == Role::table) {
      open_.emplace_back();
      is_in_table_ = role == Role::table;
    } else if (role == Role::space || role == Role::cell) {
      add(role == Role::space ? " " : "|");
    }
    starts_run_ = true;
  }

  void text(std::string_view text) {
    if (elements_.back().role != Role::unseen && elements_.back().holds_text) {
      add(text);
    }
  }

  void end() {
    const Role role = elements_.back().role;
    elements_.pop_back();
    if (role == Role::cell || role == Role::row) {
      add(role == Role::cell ? " " : "|\n");
    } else if (role == Role::paragraph || role == Role::table) {
      if (!open_.back().empty()) {
        paragraphs_.push_back(std::move(open_.back()));
      }
      open_.pop_back();
      is_in_table_ = false;
    }
    starts_run_ = true;
  }

  std::size_t depth() const { return elements_.size(); }
  std::vector<TextRuns> take() { return std::move(paragraphs_); }

private:
  struct Element {
    Role role;
    bool holds_text;
  };

  void add(std::string_view text) {
    if (!open_.empty()) {
      if (std::exchange(starts_run_, false) || open_.back().empty()) {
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
  bool is_in_table_ = false;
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
      [](void* to, const char*) { static_cast<ParagraphReader*>(to)->end(); });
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
