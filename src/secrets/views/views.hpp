#pragma once

#include "secrets/search/pattern.hpp"
#include "secrets/text/cursor.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// A part of a text as it was before a tool dressed it, which knows where its bytes came from.
class View {
public:
  void keep(const Excerpt& part) { put(part.text(), part); }
  /// Adds `plain` in the place of `part`.
  void put(std::string_view plain, const Excerpt& part) {
    if (!plain.empty()) {
      pieces_.push_back({{text_.size(), text_.size() + plain.size()}, part.stretch()});
      text_ += plain;
    }
  }

  void clear() {
    text_.clear();
    pieces_.clear();
  }

  std::string_view text() const { return text_; }
  /// Where a part of this view, which is not empty, stands in the whole text.
  Stretch origin_of(Stretch part) const {
    const auto end_of = [](const Piece& piece) { return piece.own.end; };
    const Piece& first = *std::ranges::upper_bound(pieces_, part.begin, {}, end_of);
    const Piece& last = *std::ranges::lower_bound(pieces_, part.end, {}, end_of);
    return {first.origin.begin + (first.is_copy() ? part.begin - first.own.begin : 0),
            last.origin.end - (last.is_copy() ? last.own.end - part.end : 0)};
  }

private:
  struct Piece {
    Stretch own;
    Stretch origin;

    bool is_copy() const { return own.end - own.begin == origin.end - origin.begin; }
  };

  std::string text_;
  std::vector<Piece> pieces_;
};

using ViewVisitor = std::function<void(const View&)>;

/// The offsets, in order, at which something suggests a secret.
using Cues = std::vector<std::size_t>;

/// Visits the lines around each cue that have a prefix: a line number, a file's name, a diff's
/// column, a log's time and level, or whatever they all begin with. What follows one known prefix
/// may be another or the text itself, so those come off a layer at a time. False if the matcher
/// failed.
bool for_each_prefixed_run(std::string_view text, const Cues& cues, MatchMode mode,
                           const ViewVisitor& visit);

/// Visits the lines within quoted strings that have `\n` written in them. Such strings on
/// successive lines are one text, as in Docker's JSON logs.
void for_each_quoted_run(std::string_view text, const ViewVisitor& visit);

/// Visits the paragraphs that have colour codes, HTML tags or entities, or Markdown's or Jira's
/// emphasis, without them.
void for_each_decorated_run(std::string_view text, const ViewVisitor& visit);

}  // namespace jevcore::secrets
