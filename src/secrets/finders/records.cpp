// The fields of a JSON record that stands in a text, judged as they would be in the parsed record.

#include "secrets/decision/field.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/marker.hpp"

namespace jevcore::secrets {
namespace {

constexpr int deepest_record = 32;

/// The `Bearer` before a credential stays, as it does in a header.
Cursor past_scheme(Cursor value) {
  const Cursor end = value.past(is_letter);
  return end.at(' ') && is_graphic(end.peek(1)) && method_words.has(value.until(end)) ? end + 1
                                                                                      : value;
}

enum class Reads { for_secrets, only_to_its_end };

/// Reads one value, and adds the secrets in it. It stops where the text is no longer JSON.
class RecordReader {
public:
  RecordReader(Search& search, const Rule& rule, Cursor start, Reads reads)
      : search_(&search), rule_(&rule), at_(start), reads_(reads) {}

  Cursor position() const { return at_; }

  bool read_value(const Field& field, int depth) {
    at_ = at_.past_space();
    if (at_.take({"{"})) {
      return depth < deepest_record &&
             read_elements("}", [&] { return read_member(field, depth); });
    }
    if (at_.take({"["})) {
      int count = 0;
      return depth < deepest_record &&
             read_elements(
                 "]",
                 [&] {
                   return read_value(
                       ++count == 2 && at_last_string() ? field.second_of_pair() : field,
                       depth + 1);
                 });
    }
    // Python prints its records with its own spelling of these.
    if (at_.take({"true", "false", "null", "True", "False", "None"})) {
      return true;
    }
    const auto value = at_.at_quote() ? read_string() : read_number();
    // Anything else after it makes the value part of an expression.
    const bool whole = value && (at_.past_space().at_one_of(",]}") || at_.ends_line());
    if (whole && reads_ == Reads::for_secrets && field.is_secret(value->text())) {
      const Cursor begin = field.is_password() ? value->begin : past_scheme(value->begin);
      if (begin == value->begin || !is_marker(begin)) {
        search_->add(*rule_, Excerpt{begin, value->end});
      }
    }
    return whole;
  }

private:
  template <class ReadElement>
  bool read_elements(std::string_view closing, ReadElement read_element) {
    for (at_ = at_.past_space(); !at_.take({closing});) {
      if (!read_element()) {
        return false;
      }
      at_ = at_.past_space().past_any({","}).past_space();
    }
    return true;
  }

  bool at_last_string() const {
    const auto quoted = read_quoted(at_);
    return quoted && quoted->end.past_space().at(']');
  }

  bool read_member(const Field& field, int depth) {
    const auto name = read_string();
    at_ = at_.past_blanks();
    return name && at_.take({":"}) && read_value(field.member(name->text()), depth + 1);
  }

  std::optional<Excerpt> read_string() {
    const auto quoted = read_quoted(at_);
    if (!quoted) {
      return std::nullopt;
    }
    at_ = quoted->end;
    return quoted->content;
  }

  std::optional<Excerpt> read_number() {
    const Excerpt number{at_, at_.past([](char c) { return is_digit(c) || c == '.' || c == '-'; })};
    at_ = number.end;
    return number.empty() ? std::nullopt : std::optional(number);
  }

  Search* search_;
  const Rule* rule_;
  Cursor at_;
  Reads reads_;
};

}  // namespace

Cursor add_secret_data_in_json(Search& search, const Rule& rule, Cursor data) {
  if (!data.past_space().at('{')) {
    return nothing_read;
  }
  RecordReader skipper(search, rule, data, Reads::only_to_its_end);
  skipper.read_value(Field(), 0);
  const auto says_secret = [](Cursor kind) {
    return kind.take({R"("kind":)"}) && kind.past_blanks().at(R"("Secret")");
  };
  // kubectl prints the fields in alphabetical order, which puts the kind after the data.
  if (says_secret(data.last_behind(R"("kind":)", longest_secret_metadata).value_or(data)) ||
      says_secret(skipper.position().past_any({","}).past_space())) {
    RecordReader(search, rule, data, Reads::for_secrets).read_value(Field::secret_data(), 0);
  }
  return skipper.position();
}

Cursor find_fields(Search& search, const Rule& rule, const Label& label) {
  // In `a ? "password" : "text"` and in `form["password"]:` the name is no field's.
  const bool field = label.quoted && label.closed.at(':') && !label.closed.follows("]");
  if (field && !search.has_read(rule, label.begin)) {
    RecordReader reader(search, rule, label.closed + 1, Reads::for_secrets);
    reader.read_value(Field().member(label.name), 0);
    search.mark_read(rule, {label.begin, reader.position()});
  }
  // The other rules still look at this name, and at those within the value's strings.
  return nothing_read;
}

}  // namespace jevcore::secrets
