#include "secrets/decision/field.hpp"
#include "secrets/findings.hpp"

namespace jevcore::secrets {
namespace {

std::string grouped(std::string_view number, std::initializer_list<std::size_t> sizes,
                    std::string_view gap) {
  std::string written;
  for (const auto* size = sizes.begin(); !number.empty(); size += size + 1 < sizes.end() ? 1 : 0) {
    written.append(written.empty() ? "" : gap).append(number.substr(0, *size));
    number.remove_prefix(std::min(*size, number.size()));
  }
  return written;
}

TEST(Payments, EachIssuersCardGoesInAnyGrouping) {
  std::mt19937 random(1);
  for (const auto& [issuer, length] : {std::pair{"4", 16U},
                                       {"4", 19U},
                                       {"51", 16U},
                                       {"2221", 16U},
                                       {"37", 15U},
                                       {"36", 14U},
                                       {"6011", 16U},
                                       {"3530", 16U},
                                       {"62", 19U},
                                       {"8600", 16U},
                                       {"9704", 19U},
                                       {"2200", 16U}}) {
    const std::string number = card_number(issuer, length, random);
    for (const char* gap :
         {"", " ", "-", "  ", " - ", "\u00a0", "–", " – ", "ー", "+", "_", "%20"}) {
      for (const std::string& card : {grouped(number, {4}, gap), grouped(number, {4, 6, 9}, gap)}) {
        EXPECT_EQ(found_in("Charged " + card + ", twice"), Texts{card});
        EXPECT_EQ(found_in("7," + card + ",12/26"), Texts{card});
      }
    }
  }
}

TEST(Payments, ACardGoesInArabicAndPersianDigits) {
  std::mt19937 random(3);
  for (const std::string zero : {"٠", "۰"}) {
    std::string card;
    for (const char digit : card_number("6037", 16, random)) {
      card += {zero[0], static_cast<char>(zero[1] + digit - '0')};
    }
    EXPECT_EQ(found_in("کارت " + card + " است"), Texts{card});
  }
}

TEST(Payments, APhoneNumberOrAFractionIsNoCard) {
  std::mt19937 random(4);
  EXPECT_EQ(found_in("call +" + card_number("49151", 13, random)), Texts{});
  const std::string digits = card_number("4", 16, random);
  EXPECT_EQ(found_in("id;score\n1;0," + digits), Texts{});
  EXPECT_EQ(found_in("id,card\n0," + digits), Texts{digits});
  EXPECT_EQ(found_in("1." + grouped(digits, {4}, " ")), Texts{grouped(digits, {4}, " ")});
}

TEST(Payments, ACardGoesBesideOtherNumbers) {
  std::mt19937 random(2);
  const std::string card = grouped(card_number("55", 16, random), {4}, " ");
  EXPECT_EQ(found_in("order 1234 " + card + " 12/26 737"), Texts{card});
  EXPECT_TRUE(found_in(card + " " + card).back().ends_with(card));
  const std::string wrapped = card.substr(0, 9) + "\n" + card.substr(10);
  EXPECT_EQ(found_in("my card is " + wrapped + " and"), Texts{wrapped});
  const std::string dotted = grouped(card_number("55", 16, random), {4}, ".");
  EXPECT_EQ(found_in("on " + dotted + "."), Texts{dotted});
}

TEST(Payments, ACardGoesFromAStripeAndFromAListButNotFromARowOfNumbers) {
  std::mt19937 random(5);
  for (int round = 0; round < 50; ++round) {
    const std::string number = card_number("4", 16, random);
    const std::string card = grouped(number, {4}, " ");
    EXPECT_EQ(found_in("%B" + number + "^DOE/ANN^2512101?"), Texts{number});
    for (std::string row :
         {"1001 2024 # 1226 737", "Ann  415 555 0132  #  1227  737", "Room B204 # 1227",
          "1001  20240512  143022  #  1227  737", "# 1227 # 0128 #", "# # #"}) {
      while (row.contains('#')) {
        row.replace(row.find('#'), 1, card);
      }
      std::string sent = row;
      for (const std::string& secret : found_in(row)) {
        sent.erase(sent.find(secret), secret.size());
      }
      EXPECT_FALSE(sent.contains(card.substr(0, 9)) || sent.contains(card.substr(10))) << row;
    }
  }
  const std::string number = card_number("41001700", 16, random);
  for (const std::string& text : {"4100 4101\n410A " + grouped(number, {4}, " "),
                                  "1193 1089 1400 1089 1340 " + grouped(number, {4}, " "),
                                  grouped(number, {5, 4}, " ") + " 1089 1400",
                                  grouped(number, {8, 4}, "-") + "-1b2c-0123456789ab"}) {
    EXPECT_EQ(found_in(text), Texts{}) << text;
  }
}

TEST(Payments, ACardGoesStraightAfterItsTitle) {
  std::mt19937 random(6);
  const std::string number = card_number("4", 16, random);
  for (const char* title : {"Visa", "CC", "card no", "卡号"}) {
    EXPECT_EQ(found_in(title + number), Texts{number}) << title;
  }
  for (const char* id : {"ORD", "3acc"}) {
    EXPECT_EQ(found_in(id + number), Texts{}) << id;
  }
}

TEST(Payments, ACardGoesInFullWidthDigits) {
  std::mt19937 random(4);
  std::string card;
  for (const char c : grouped(card_number("3530", 16, random), {4}, "-")) {
    card += {'\xef', '\xbc', static_cast<char>(c + 0x60)};
  }
  EXPECT_EQ(found_in("カードは" + card + "です"), Texts{card});
}

TEST(Payments, DigitsOfAFractionANameATableOrADumpStay) {
  std::mt19937 random(3);
  const std::string number = card_number("4", 16, random);
  for (const std::string& text :
       {"0." + number, number + ".25", "ab" + number + "cd", "1" + number + "0000",
        number.substr(0, 4) + "." + number.substr(4), "0f00 " + grouped(number, {4}, " ") + " 7b00",
        card_number("17", 16, random), number.substr(0, 7) + "/" + number.substr(7),
        grouped(card_number("4", 13, random), {6, 7}, " "),
        grouped(number.substr(0, 8), {4}, " ") + "\n" + grouped(number.substr(8), {4}, " ")}) {
    EXPECT_EQ(found_in(text), Texts{}) << text;
  }
}

TEST(Payments, AnIbanGoesInAnyGroupingAndCase) {
  for (const std::string& number :
       {iban("DE", "100200300400500600"), iban("GB", "ABCD10020030040050"),
        iban("NO", "10020030040"), iban("MA", "100200300400500600700800"),
        iban("FR", "1002003004005006007M008"), iban("MT", "ABCD10020030040050ABCDEF01S")}) {
    std::string lower = number;
    std::ranges::transform(lower, lower.begin(), to_lower);
    for (const std::string& written :
         {number, grouped(number, {4}, " "), grouped(lower, {4}, "-"),
          grouped(number, {2, 2, 4}, " "), grouped(number, {12, 24}, "\n> ")}) {
      EXPECT_EQ(found_in("Pay " + written + " BIC ABCD"), Texts{written});
    }
  }
}

TEST(Payments, CodesAndIdNumbersGoUnderTheirNames) {
  for (const auto& [name, value] : {std::pair{"cvv", "737"},
                                    {"CVC2", "737"},
                                    {"card_security_code", "7373"},
                                    {"pinCode", "7731"},
                                    {"Social Security Number", "219 09 9999"},
                                    {"national_id", "QQ 12 34 56 C"},
                                    {"CPF", "123.456.789-09"},
                                    {"身份证号", "11010119900307123X"}}) {
    EXPECT_TRUE(Field().member(name).is_secret(value)) << name;
    EXPECT_EQ(found_in(std::string(name) + ": " + value), Texts{value}) << name;
    EXPECT_EQ(found_in("id," + std::string(name) + "\n1," + value), Texts{value}) << name;
  }
}

}  // namespace
}  // namespace jevcore::secrets
