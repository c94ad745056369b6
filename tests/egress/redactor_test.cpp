#include "egress/redactor.hpp"

#include "support/support.hpp"

#include <algorithm>

namespace jevcore::test {
namespace {

std::string redacted(std::string_view state, const std::vector<std::string>& keys = {}) {
  return egress::Redactor(keys).value(json(state)).value().json();
}

TEST(Redactor, NumbersSecretsByValueAcrossFields) {
  egress::Redactor redactor({});
  const std::string first = fake_github_token(1);
  const std::string second = fake_github_token(2);
  EXPECT_EQ(redactor.value({{first, "see " + second}}).value().json(),
            R"({"[redacted:github-token#1]":"see [redacted:github-token#2]"})");
  EXPECT_EQ(redactor.string(first).value().json(), R"("[redacted:github-token#1]")");
  EXPECT_EQ(redactor.counts(), (egress::RedactionCounts{{"github-token", 3}}));
}

TEST(Redactor, RemovesWholeValuesByFieldName) {
  EXPECT_EQ(
      redacted(R"({"a":[{"apiKey":{"x":1}}],"PASSWORD":1234,"x-api-key":["k"]})"),
      R"({"a":[{"apiKey":"[redacted:secret-field#1]"}],"PASSWORD":"[redacted:secret-field#2]",)"
      R"("x-api-key":"[redacted:secret-field#3]"})");
}

TEST(Redactor, RemovesValuesThatANeighbourNames) {
  for (const char* state : {R"({"name":"DB_PASSWORD","value":"open1"})",
                            R"({"Value":"open1","ParameterKey":"ApiToken"})",
                            R"(["deploy","--token","open1"])", R"([["Authorization","open1"]])"}) {
    EXPECT_THAT(redacted(state), Not(HasSubstr("open1")));
  }
}

TEST(Redactor, LeavesOrdinaryStateAsItIs) {
  for (const char* state :
       {R"({"author":"A","max_tokens":4096,"tokenizer":"bpe","passenger":"P"})",
        R"({"password":null,"token":"","secret":false})", R"({"name":"PORT","value":"80"})",
        R"(["password","email"])", R"(["--token","--help"])",
        R"(["I lost my password","Order 12 is late"])",
        R"({"id":123456789012345678901234567890,"x":1.5})"}) {
    EXPECT_EQ(redacted(state), state);
  }
}

TEST(Redactor, RemovesConfiguredKeysWhateverTheirShape) {
  EXPECT_EQ(redacted(R"(["xabababab.ababababab",912345678])", {"abababab", "12345678"}),
            R"(["x[redacted:configured-key#1].[redacted:configured-key#2]",)"
            R"("9[redacted:configured-key#3]"])");
}

TEST(Redactor, FollowsAPrivateKeyFromOneLineToTheNext) {
  const std::vector<std::string> body{Random(1).letters(64), Random(2).letters(64), "aB3dE6g="};
  for (const std::string form : {R"("{}")", R"("12:00 INFO {}\n")", R"("INFO - END request 7: {}")",
                                 R"("<--END HTTP {}")", R"({{"log":"{}","spanName":"main"}})"}) {
    std::vector<std::string> lines{"-----BEGIN RSA " + std::string("PRIVATE KEY-----"),
                                   body[0],
                                   body[1],
                                   body[2],
                                   "-----END RSA " + std::string("PRIVATE KEY-----"),
                                   "after" + body[0].substr(9)};
    for (std::string& line : lines) {
      line = fmt::format(fmt::runtime(form), line);
    }
    const std::string sent = redacted(fmt::format("[{}]", fmt::join(lines, ",")));
    for (const std::string& line : body) {
      EXPECT_THAT(sent, Not(HasSubstr(line)));
    }
    EXPECT_THAT(sent, HasSubstr(lines.back()));
  }
}

TEST(Redactor, FollowsEveryKindOfKeyThatItFindsWhole) {
  const auto armour = [](std::string_view form) {
    return std::pair{fmt::format(fmt::runtime(form), "BEGIN"),
                     fmt::format(fmt::runtime(form), "END")};
  };
  const std::string base64 = Random(1).letters(64);
  const std::string hex = repeat("9f3c", 8);
  for (const auto& [lines, body] : {std::pair{armour("-----{} PGP PRIVATE KEY BLOCK-----"), base64},
                                    {armour("-----{} ML-DSA-65 PRIVATE KEY-----"), base64},
                                    {armour("-----{} FALCON_LEVEL1 PRIVATE KEY-----"), base64},
                                    {armour("-----{} X9.62 EC PRIVATE KEY-----"), base64},
                                    {armour("-----{} SPHINCS+ PRIVATE KEY-----"), base64},
                                    {armour("-----{} PGP SECRET KEY BLOCK-----"), base64},
                                    {armour("---- {} SSH2 ENCRYPTED PRIVATE KEY ----"), base64},
                                    {armour("-----{} OpenVPN Static key V1-----"), hex},
                                    {{"Private-Lines: 2", "Private-MAC: 00"}, base64}}) {
    const Json sent =
        parse_json(redacted(dump({lines.first, body, body, lines.second, body}))).value();
    const std::string marker = "[redacted:private-key#1]";
    EXPECT_EQ(sent, Json({lines.first, marker, marker, lines.second, body}));
    const std::string whole = fmt::format("{0}\n{1}\n{1}\n{2}", lines.first, body, lines.second);
    EXPECT_THAT(redacted(json_string(whole)), Not(HasSubstr(body)));
  }
  const auto [begin, end] = armour("-----{} CERTIFICATE-----");
  const std::string certificate = dump({begin, base64, end});
  EXPECT_EQ(redacted(certificate), certificate);
}

TEST(Redactor, RefusesALabelThatHoldsASecret) {
  const egress::Redactor redactor({});
  EXPECT_EQ(redactor.label("password").value().json(), R"("password")");
  EXPECT_THAT(error_of(redactor.label(fake_github_token(1))), HasSubstr("github-token"));
}

TEST(Redactor, QuotesOnlyAfterRedacting) {
  EXPECT_EQ(egress::quotable("a " + fake_github_token(1), {}, 20), "a [redacted:github-t...");
}

TEST(ClearedText, CountsLinesInTheOriginal) {
  std::string key = "-----BEGIN " + std::string("PRIVATE KEY-----\n");
  for (unsigned line = 0; line < 20; ++line) {
    key += Random(line).letters(64) + "\n";
  }
  key += "-----END " + std::string("PRIVATE KEY-----\n");
  const std::string before = repeat("a line of text\n", 600) + key + repeat("another line\n", 600);
  const auto text = egress::Redactor({}).text(before + "marked\nlast").value();
  const std::size_t marked = text.view().find("marked");
  ASSERT_LT(std::ranges::count(text.view(), '\n'), 1210);
  EXPECT_EQ(text.lines({marked, marked + 7}), (Lines{1223, 1223}));
  EXPECT_EQ(text.lines(text.whole()), (Lines{1, 1224}));
}

}  // namespace
}  // namespace jevcore::test
