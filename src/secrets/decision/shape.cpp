#include "secrets/decision/shape.hpp"

#include "secrets/text/words.hpp"

namespace jevcore::secrets {

bool is_hex_constant(std::string_view value) {
  constexpr std::string_view longest = "0xffffffffffffffffULL";
  Cursor at(value);
  return value.size() <= longest.size() && at.take({"0x"}) &&
         at.past(is_hex).past([](char c) { return is_one_of(c, "uUlL"); }).at_end();
}

Shape shape_of(std::string_view value) {
  const auto has = [&](auto kind) { return std::ranges::any_of(value, kind); };
  if (is_hex_constant(value)) {
    return Shape::other;
  }
  if (!has(is_any_letter)) {
    const bool number = !value.empty() && is_digit(value.front()) && is_digit(value.back());
    return number ? Shape::number : Shape::other;
  }
  if (has(is_blank)) {
    // Some generators of salts draw on the space as well.
    constexpr std::size_t shortest_salt = 40;
    const bool salt = value.size() >= shortest_salt &&
                      std::ranges::count_if(value, is_password_symbol) >= 4 &&
                      std::ranges::count(value, ' ') <= 4 && has_odd_steps(value);
    return salt ? Shape::random : Shape::phrase;
  }
  if (looks_random(value)) {
    return Shape::random;
  }
  return has(is_digit) || has(is_password_symbol) ? Shape::mixed : Shape::words;
}

bool is_identifier(std::string_view value) {
  return !is_digit(char_at(value, 0)) && std::ranges::all_of(value, is_word);
}

bool is_capitalised_word(std::string_view value) {
  constexpr std::size_t longest = 12;
  return is_upper(char_at(value, 0)) && value.size() <= longest &&
         std::ranges::all_of(value.substr(1), is_lower) && !looks_random(value);
}

bool is_constant_name(std::string_view value) {
  return value.contains('_') && is_identifier(value) && std::ranges::none_of(value, is_lower);
}

bool is_term(std::string_view value) {
  static constexpr WordSet acronyms(
      "sha md aes des rsa pbkdf utf iso rfc pkcs oauth http ipv tls ssl cve hs rs uint krb asn");
  // Beside another word, as in `SunnyDay2024`, these are only words.
  static constexpr WordSet words(
      "argon base latin bit bits byte bytes char chars characters digits day days hours minutes ed "
      "int socks");
  const Cursor dash = Cursor(value).past(is_digit, 3);
  if (dash.offset() > 0 && dash.at('-') && (dash + 1).past(is_any_letter).at_end()) {
    return true;
  }
  return std::ranges::all_of(value, is_name) && std::ranges::any_of(value, is_letter) &&
         (any_word(value, [](const Word& word) { return acronyms.has(word); }) ||
          !any_word(value, [](const Word& word) { return !words.has(word); }));
}

bool is_personal_number(std::string_view value, std::string_view name) {
  constexpr std::size_t longest = 32;
  // Spreadsheets write whole numbers with `.0`.
  value.remove_suffix(value.ends_with(".0") ? 2 : 0);
  const auto is_part = [](char c) { return is_digit(c) || is_upper(c) || is_one_of(c, " -./"); };
  // With anything but digits, a short number is a version or a part's name.
  // A chip's pins have three digits at most, and a PIN has four.
  const bool pin = any_word(name, [](const Word& word) { return word.is("pin"); });
  const std::size_t fewest_in_code = pin ? 4 : 3;
  const std::size_t fewest_digits = std::ranges::all_of(value, is_digit) ? fewest_in_code : 6;
  const bool date =
      value.size() == std::string_view("2024-12-31").size() && value[4] == '-' && value[7] == '-';
  const Cursor point = Cursor(value).past_any({"-"}).past(is_digit, 3);
  const bool decimal = point.at('.') && (point + 1).past(is_digit).at_end();
  // Biologists number a species with a shorter `taxid`.
  constexpr std::size_t shortest_tax_id = 8;
  const bool species =
      value.size() < shortest_tax_id &&
      any_word(name, [](const Word& word) { return word.is("tax") || word.is("taxid"); });
  return value.size() <= longest && !date && !decimal && !species &&
         std::ranges::all_of(value, is_part) && count_of(value, is_digit) >= fewest_digits;
}

bool is_variable_name(std::string_view value) {
  const std::size_t digits = value.size() - 1 - value.find_last_not_of("0123456789");
  if (digits == 1 && char_at(value, value.size() - 2) == '$') {
    return true;
  }
  return is_identifier(value) &&
         (digits < 2 || is_term(value) || value.ends_with("32") || value.ends_with("64"));
}

}  // namespace jevcore::secrets
