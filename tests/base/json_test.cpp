#include "base/json.hpp"

#include "support/support.hpp"

namespace jevcore::test {
namespace {

std::string object_with_keys(std::size_t count) {
  std::string text = "{";
  for (std::size_t i = 0; i < count; ++i) {
    text += fmt::format(R"({}"k{}":0)", i == 0 ? "" : ",", i);
  }
  return text + "}";
}

TEST(Json, KeepsKeyOrderTextAndIntegers) {
  const std::string text =
      R"({"z":9007199254740993,"a":[18446744073709551615,-9223372036854775808],"m":"退款"})";
  EXPECT_EQ(dump(json(text)), text);
}

TEST(Json, KeepsTheDigitsOfAnIntegerPast64Bits) {
  const std::string text = R"({"a":[1,-123456789012345678901234567890],"b":{}})";
  EXPECT_EQ(dump(json(text)), text);
}

TEST(Json, WritesWhatTheLibraryWould) {
  std::string text;
  for (int byte = 0; byte < 128; ++byte) {
    text += static_cast<char>(byte);
  }
  for (const std::string& string :
       {text, fmt::format("{0}退款 😀 é{0}", text), text + "\xE9\n", std::string()}) {
    const Json value{
        {string, {string, 0.1, 2.0, -3, 4U, true, nullptr, Json::object(), Json::array()}}};
    EXPECT_EQ(dump(value), value.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

TEST(Json, NestingStopsAtItsLimit) {
  EXPECT_TRUE(parse_json(repeat("[", 64) + repeat("]", 64)));
  EXPECT_THAT(error_of(parse_json(repeat("[", 65) + repeat("]", 65))), HasSubstr("64"));
}

TEST(Json, KeysStopAtTheirLimit) {
  EXPECT_EQ(json(object_with_keys(10'000)).size(), 10'000);
  EXPECT_THAT(error_of(parse_json(object_with_keys(10'001))), HasSubstr("10000"));
}

TEST(Json, ARepeatedKeyIsRefusedWhereverItStands) {
  for (const int repeated : {0, 15, 16, 17, 39}) {
    std::string text = object_with_keys(40);
    text.insert(text.size() - 1, fmt::format(R"(,"k{}":1)", repeated));
    EXPECT_THAT(error_of(parse_json(text)), HasSubstr("same key twice")) << repeated;
  }
}

TEST(Json, LoneSurrogatesBecomeReplacementCharacters) {
  EXPECT_EQ(json(R"("\ud83d|\ude00|\ud83d\ude00|\ud83d\ud83d\ude00|\\ud83d")"),
            "\uFFFD|\uFFFD|😀|\uFFFD😀|\\ud83d");
}

TEST(Json, ErrorsNameTheCauseAndNeverQuoteTheInput) {
  EXPECT_EQ(error_of(parse_json(R"({"password":"hunter)")), "the JSON ends too early");
  EXPECT_EQ(error_of(parse_json(R"({"a":hunter})")), "invalid JSON at byte 6");
  EXPECT_EQ(error_of(parse_json("[1e400]")), "a number is too large");
  EXPECT_EQ(error_of(parse_json("\"\xE9\"")), "the text is not UTF-8");
  EXPECT_EQ(error_of(parse_json(std::string("{}\0{}", 5))), "the text holds a NUL byte");
  EXPECT_EQ(parse_json("[\n1,\n?]").error().line, 3);
}

}  // namespace
}  // namespace jevcore::test
