#include "secrets/search/pattern.hpp"
#include "secrets/views/views.hpp"

#include <utility>

namespace jevcore::secrets {
namespace {

/// The pattern sees no more of a line than this, which bounds its time.
constexpr std::size_t longest_prefix = 200;

/// One layer of what tools put before a line. Blanks before the message are its own indentation.
constexpr std::string_view known_prefix = R"re((?x)
  (?(DEFINE)
    (?<time> \d++[-/:]\d\d[-\d/:.,+TZ]*+ (?!\S) (?:[ ][AP]M\b|[ ]UTC)? )
    (?<level> (?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL) (?::|(?!\S)) )
    (?<log> (?: [ \t]*+ (?: (?&time) | (?&level)
      | std(?:out|err)[ ][FP]                                     # a container's stream
      | \[[^]"']{0,64}+\] (?::|(?![^\s[]))                        # [main]
      | [\w.-]++ (?:[ ][A-Za-z][\w./-]*+)? \[[^]"']{0,64}+\]:     # web sshd[812]:
      | \d++[ ][\w.-]*+:\d*+\]                                    # 812 main.go:10]
      | [\w.-]++ [ \t]*+ \|(?!\S)                                 # web-1  |
      | -[ ] (?:[\w.-]++[ ]-[ ])? (?&level) [ ]-                  # - app - INFO -
      | \d++[ ]---[ ]\[ .*? [ ]:(?=[ ])                           # 812 --- [main] c.a.App :
    ) [ \t]? )++ ))
  (?![-+]) (?: [<>][ ]                                            # quoted mail, an old diff
    | (?=(?&time)) (?&log)
    | [ \t]*+ \d[\d.]*+ (?:[ ](?:\||│)[ ]|\|[ ]?|→|[-:\t ]|(?!\S))  # a line's number
    | (?![\s[]) (?: [^\s:]++:\d++:                                # a file's name, as grep has it
      | [^\s:]+? (?: -\d++- | \.(?:[a-z]{1,5}|properties) (?:-\d++-|[-:]) )
      | [^\s:/]*+/[^\s:]*+: )
    | (?!\s) (?: (?&log)
      | (?=[^:]*+(?<=\d):) [^:]*? (?<!\S) (?=(?&time)) (?&log) (?:[-+\d ]*+\)[ ]?)?   # git blame, a CI job
    )))re";

constinit LazyPattern known_prefix_pattern;

/// Settles most lines of code and prose, without the pattern.
bool may_have_known_prefix(std::string_view line) {
  const Cursor first = Cursor(line).past(is_blank);
  if (first.offset() > 0 || !is_any_letter(first.peek())) {
    return is_digit(first.peek()) || (first.offset() == 0 && !first.at_end());
  }
  const Cursor colon = first + std::min(line.find(':'), line.size());
  const std::string_view word = line.substr(0, line.find(' '));
  return (!colon.at_end() &&
          (colon.offset() < word.size() || is_digit(colon.previous()) || colon.follows("]"))) ||
         word.contains('-') || line.contains('|') || is_upper(first.peek(1)) || first.at("std");
}

/// All that `line` and `other` begin with, numbers aside, without cutting a word.
std::string_view shared_prefix(std::string_view line, std::string_view other) {
  Cursor at(line);
  Cursor end = at;
  // Indentation is no prefix, and neither are plain words such as `const`.
  bool indentation = true;
  bool plain = true;
  for (Cursor twin(other); at.offset() < longest_prefix;) {
    const char c = at.peek();
    const bool number = is_digit(c) && is_digit(twin.peek());
    if (at.at_end() || at.at_one_of("\r\n") || (c != twin.peek() && !number)) {
      break;
    }
    indentation = indentation && is_blank(c);
    plain = plain && (indentation || is_letter(c) || (c == ' ' && at.previous() != ' '));
    at = number ? at.past(is_digit, longest_prefix) : at + 1;
    twin = number ? twin.past(is_digit, longest_prefix) : twin + 1;
    end = !plain && is_one_of(c, " \t:|]>#") ? at : end;
  }
  return line.substr(0, end.offset());
}

/// `line` without its line break.
std::string_view text_of(Excerpt line) {
  const Cursor end = line.end - (line.end.follows("\n") ? 1 : 0);
  return line.begin.until(end - (end.follows("\r") ? 1 : 0));
}

Excerpt line_from(Cursor begin) {
  return {begin, begin.past_line()};
}

/// Visits the lines around each of `anchors` that are empty or `belong`, without their prefixes.
/// `make_kind` makes, from the anchor's line, what says which lines belong and how long a prefix
/// each has.
template <class MakeKind>
void visit_runs(const std::vector<Excerpt>& anchors, const ViewVisitor& visit, MakeKind make_kind) {
  Cursor end;
  for (const Excerpt& anchor : anchors) {
    if (anchor.begin < end) {
      continue;
    }
    const Cursor earliest = std::exchange(end, anchor.end);
    auto kind = make_kind(text_of(anchor));
    if (!kind.belongs(text_of(anchor))) {
      continue;
    }
    Cursor begin = anchor.begin;
    const auto take_in = [&](Excerpt line) {
      const bool goes_on = line.begin.at_one_of("\r\n") || kind.belongs(text_of(line));
      begin = goes_on ? std::min(begin, line.begin) : begin;
      end = goes_on ? std::max(end, line.end) : end;
      return goes_on;
    };
    while (begin > earliest && take_in({(begin - 1).back_over_line(), begin})) {
    }
    while (!end.at_end() && take_in(line_from(end))) {
    }
    if (kind.is_worth_a_view()) {
      View lines;
      for (Excerpt line = line_from(begin); line.begin < end; line = line_from(line.end)) {
        const std::string_view text = text_of(line);
        lines.keep({line.begin + std::min(kind.length(text), text.size()), line.end});
      }
      visit(lines);
    }
  }
}

struct KnownPrefix {
  MatchMode mode;
  bool* failed;

  std::size_t length(std::string_view line) const {
    if (!may_have_known_prefix(line.substr(0, longest_prefix))) {
      return 0;
    }
    const MatchResult match = known_prefix_pattern.match(known_prefix, LazyPattern::Start::anchored,
                                                         line.substr(0, longest_prefix), 0, mode);
    *failed = *failed || !match;
    return match.value_or(std::nullopt).value_or(Match{}).whole.end;
  }
  bool belongs(std::string_view line) const { return length(line) > 0; }
  static bool is_worth_a_view() { return true; }
};

struct DiffColumn {
  bool changed = false;

  static std::size_t length(std::string_view /*line*/) { return 1; }
  bool belongs(std::string_view line) {
    changed = changed || Cursor(line).at_one_of("+-");
    return Cursor(line).at_one_of("+- ");
  }
  bool is_worth_a_view() const { return changed; }
};

struct SharedPrefix {
  KnownPrefix known;
  std::string_view first;
  std::string_view prefix = first;

  /// An empty line keeps its prefix, but not the blanks at its end.
  std::size_t length(std::string_view line) const {
    return prefix.starts_with(line) ? line.size() : shared_prefix(line, prefix).size();
  }
  bool belongs(std::string_view line) {
    if (line.data() == first.data() || (prefix.starts_with(line) && prefix.size() < first.size())) {
      return true;
    }
    const std::string_view shared = shared_prefix(prefix, line);
    prefix = shared.empty() ? prefix : shared;
    return !shared.empty();
  }
  bool is_worth_a_view() const {
    return prefix.size() < first.size() && prefix.size() != known.length(first);
  }
};

}  // namespace

bool for_each_prefixed_run(std::string_view text, const Cues& cues, MatchMode mode,
                           const ViewVisitor& visit) {
  std::vector<Excerpt> lines;
  for (const std::size_t cue : cues) {
    if (const Cursor at(text, cue); lines.empty() || at >= lines.back().end) {
      lines.push_back({at.back_over_line(), at.past_line()});
    }
  }
  bool failed = false;
  const KnownPrefix known{mode, &failed};
  visit_runs(lines, visit, [&](std::string_view) { return known; });
  visit_runs(lines, visit, [](std::string_view) { return DiffColumn{}; });
  visit_runs(lines, visit, [&](std::string_view line) { return SharedPrefix{known, line}; });
  return !failed;
}

}  // namespace jevcore::secrets
