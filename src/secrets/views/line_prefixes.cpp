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
    (?<time> \d++[-/:]\d\d[-\d/:.,+TZ]*+ (?!\S) (?:[ ][AP]M|[ ]UTC)? )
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

/// The line that begins at `start`, without its line break.
std::string_view line_at(Cursor start) {
  const std::string_view line = start.ahead(start.ahead().find('\n'));
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

/// Visits the lines around each of `anchors` that are empty or `belong`, without their prefixes.
/// `make_kind` makes, from the anchor's line, what says which lines belong and how long a prefix
/// each has.
template <class MakeKind>
void visit_runs(const std::vector<Cursor>& anchors, const ViewVisitor& visit, MakeKind make_kind) {
  Cursor end;
  for (Cursor begin : anchors) {
    if (begin < end) {
      continue;
    }
    const Cursor earliest = std::exchange(end, begin.past_line());
    auto kind = make_kind(line_at(begin));
    if (!kind.belongs(line_at(begin))) {
      continue;
    }
    const auto goes_on = [&](Cursor at) {
      return at.at_one_of("\r\n") || kind.belongs(line_at(at));
    };
    while (begin > earliest && goes_on((begin - 1).back_over_line())) {
      begin = (begin - 1).back_over_line();
    }
    while (!end.at_end() && goes_on(end)) {
      end = end.past_line();
    }
    if (kind.is_worth_a_view()) {
      View lines;
      for (Cursor at = begin; at < end; at = at.past_line()) {
        const std::string_view line = line_at(at);
        lines.keep({at + std::min(kind.length(line), line.size()), at.past_line()});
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
  std::vector<Cursor> lines;
  std::size_t next_line = 0;
  for (const std::size_t cue : cues) {
    if (cue >= next_line) {
      lines.push_back(Cursor(text, cue).back_over_line());
      next_line = Cursor(text, cue).past_line().offset();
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
