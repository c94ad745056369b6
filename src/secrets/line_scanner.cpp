#include "secrets/line_scanner.hpp"

#include "secrets/text/cursor.hpp"

#include <algorithm>

namespace jevcore::secrets {
namespace {

/// No rule looks back further than this from a name, except to the opening of a block.
constexpr std::size_t recent_bytes = 1024;
/// Context is kept in whole lines, unless they are longer than this.
constexpr std::size_t longest_kept_line = 8192;

Cursor start_of_line(Cursor at) {
  return at.back_over([](char c) { return c != '\n'; }, longest_kept_line);
}

Cursor start_of_next_line(Cursor at) {
  return at.past([](char c) { return c != '\n'; }, longest_kept_line) + 1;
}

}  // namespace

void LineScanner::add(std::string_view line) {
  lines_.push_back({text_.size(), text_.size() + line.size()});
  text_ += line;
  if (!line.ends_with('\n')) {
    text_ += '\n';
  }
}

std::string_view LineScanner::line(std::size_t index) const {
  return std::string_view(text_).substr(lines_[index].begin,
                                        lines_[index].end - lines_[index].begin);
}

std::optional<std::vector<LineScanner::LineHit>> LineScanner::scan() {
  std::vector<LineHit> hits;
  if (lines_.empty()) {
    return hits;
  }
  auto findings = examine(text_);
  if (!findings) {
    return std::nullopt;
  }
  blocks_ = std::move(findings->blocks);
  for (const Hit& hit : findings->hits) {
    for (auto line = std::ranges::upper_bound(lines_, hit.begin, {}, &Stretch::end);
         line != lines_.end() && line->begin < hit.end; ++line) {
      const std::size_t begin = std::max(hit.begin, line->begin) - line->begin;
      const std::size_t end = std::min(hit.end, line->end) - line->begin;
      if (begin < end) {
        hits.push_back({static_cast<std::size_t>(line - lines_.begin()),
                        {begin, end, hit.rule, hit.reads_as_code}});
      }
    }
  }
  return hits;
}

void LineScanner::release(std::size_t count) {
  if (count == 0) {
    return;
  }
  const Cursor waiting(text_, count < lines_.size() ? lines_[count].begin : text_.size());
  const Cursor recent = start_of_line(waiting - recent_bytes);
  Cursor opening = recent;
  for (const Stretch& block : blocks_) {
    if (block.end > recent.offset()) {
      opening = std::min(opening, Cursor(text_, block.begin));
    }
  }
  std::string kept;
  if (opening < recent) {
    // What stands before a block may say what it is, and its first line what it holds.
    const Cursor end = std::min(start_of_next_line(start_of_next_line(opening)), recent);
    kept = start_of_line(opening - recent_bytes).until(end);
  }
  const std::size_t dropped = recent.offset() - kept.size();
  text_.replace(0, recent.offset(), kept);
  lines_.erase(lines_.begin(), lines_.begin() + static_cast<std::ptrdiff_t>(count));
  for (Stretch& line : lines_) {
    line = {line.begin - dropped, line.end - dropped};
  }
  blocks_.clear();
}

}  // namespace jevcore::secrets
