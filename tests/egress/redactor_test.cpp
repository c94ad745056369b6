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
      redacted(R"({"a":[{"apiKey":{"x":"y"}}],"PASSWORD":1234,"x-api-key":["k"]})"),
      R"({"a":[{"apiKey":{"x":"[redacted:secret-field#1]"}}],"PASSWORD":"[redacted:secret-field#2]",)"
      R"("x-api-key":["[redacted:secret-field#3]"]})");
}

TEST(Redactor, AKeyOrATextThatWasHarmlessOnceMayNotBeLater) {
  egress::Redactor redactor({});
  const std::string long_text = std::string(300, ' ') + "Harbour24x";
  redactor.learn({{"value", long_text}});
  EXPECT_THAT(redactor.value({{"password", {{"value", "Harbour24x"}}}}).value().json(),
              Not(HasSubstr("Harbour")));
  EXPECT_THAT(redactor.string(long_text).value().json(), Not(HasSubstr("Harbour")));
}

TEST(Redactor, KeepsTheAnswerToAQuestionAboutPasswords) {
  EXPECT_THAT(redacted(R"({"question":"How to change password?","answer":"Open the settings"})"),
              HasSubstr("Open the settings"));
  EXPECT_THAT(redacted(R"({"question":"如何修改密码","answer":"打开设置"})"),
              HasSubstr("打开设置"));
}

TEST(Redactor, RemovesValuesThatANeighbourNames) {
  for (const char* state :
       {R"({"name":"DB_PASSWORD","value":"open1"})", R"({"Field":"Password","Value":"open1"})",
        R"({"Value":"open1","ParameterKey":"ApiToken"})", R"(["deploy","--token","open1"])",
        R"({"title":"Password","value":"open1"})", R"({"question":"Password","answer":"open1"})",
        R"([["Authorization","open1"]])", R"([["user","password"],["ana","open1"]])"}) {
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

TEST(Redactor, KeepsWhatCannotBeACredential) {
  for (
      const char* state :
      {R"({"pass":118,"fail":2,"auth":"failed","token":"USDC","secret":"✓","api_key":"N/A"})",
       R"({"dependencies":{"cookie":"^0.6.0","next-auth":">=4.24 <5","@acme/password":"3.0.1"}})",
       R"({"auth":{"method":"oauth","user":"annabelle","attempts":9,"at":"2026-03-01T10:00:00Z"}})",
       R"({"prior_authorization":"denied: not medically necessary","auth":"kerberos"})",
       R"({"test_reset_password":{"outcome":"failed","duration":0.12,"message":"assert 4 == 2"}})",
       R"({"test_reset_password":"FAILED","test_api_key":"AssertionError: 401 != 200"})",
       R"({"pass":["test_login_flow_2","t1000-read-tree.sh"],"credentials":"keys/app.json"})",
       R"({"password":["is too short","required"],"token":"Срок действия истёк"})",
       R"({"password":{"type":"string","minLength":8},"secret":"${SECRET}","pwd":"********"})",
       R"({"name":"test_reset_password","value":"PASSED"})"}) {
    EXPECT_EQ(redacted(state), state);
    EXPECT_EQ(redacted(json_string(state)), json_string(state));
  }
}

TEST(Redactor, RemovesTheSameFieldsFromARecordAndFromItsText) {
  const std::string random = "Tq7" + Random(1).letters(21);
  for (const auto& [form, secret] : std::vector<std::pair<std::string, std::string>>{
           {R"({{"pass":"{}"}})", "sesame"},
           {R"({{"token":"{}"}})", "correcthorse"},
           {R"({{"password":{}}})", "83920174"},
           {R"({{"password":"{}"}})", "my dog is called rex"},
           {R"({{"password":"{}"}})", "wrong horse battery staple"},
           {R"({{"password":"{}"}})", "$uperman"},
           {R"({{"password":"{}"}})", "12.05.1990"},
           {R"({{"password":"{}"}})", "test_1234"},
           {R"({{"password":"{}"}})", "芝麻开门"},
           {R"({{"authorization":"Bearer {}"}})", "correcthorse"},
           {R"({{"token":"not valid: {}"}})", random},
           {R"({{"auth":{{"method":"basic","value":"{}"}}}})", "correcthorse"},
           {R"({{"auth":{{"github":{{"x":"{}"}}}}}})", random},
           {R"({{"credentials":{{"code":"{}"}}}})", "swordfish"},
           {R"({{"passwords":{{"ana":"{}"}}}})", "swordfish"},
           {R"({{"unseal_keys_b64":["{}"]}})", random},
           {R"({{"data":{{"url":"{}"}},"kind":"Secret"}})", random},
           {R"({{"kty":"EC","d":"{}"}})", random + random}}) {
    const std::string record = fmt::format(fmt::runtime(form), secret);
    EXPECT_THAT(redacted(record), Not(HasSubstr(secret)));
    EXPECT_THAT(redacted(json_string("INFO sent " + record + " twice")), Not(HasSubstr(secret)));
  }
}

TEST(Redactor, RemovesASecretWhereverElseItStands) {
  egress::Redactor redactor({});
  EXPECT_EQ(
      redactor.value(json(R"({"log":"tried hunter22","password":"hunter22"})")).value().json(),
      R"({"log":"tried [redacted:secret-field#1]","password":"[redacted:secret-field#1]"})");
  EXPECT_EQ(redactor.text("hunter22, hunter222 or dHJpZWQgaHVudGVyMjIgYWdhaW4=").value().view(),
            "[redacted:secret-field#1], hunter222 or [redacted:encoded-secret#2]");
  redactor.learn_text("DB_PASSWORD=correcthorse");
  EXPECT_EQ(redactor.string("a correcthorse").value().json(),
            R"("a [redacted:secret-assignment#3]")");
  EXPECT_FALSE(redactor.label("correcthorse"));
}

TEST(Redactor, RemovesTheRepeatOfAPasswordMadeOfCommonWords) {
  for (const char* password : {"SunnyDay2024", "RedSocks42", "MyRsaKey7", "SunnyDay", "john.doe",
                               "P@ss w0rd", "Метель2024"}) {
    EXPECT_THAT(
        redacted(dump({{"password", password}, {"note", fmt::format("typed {} twice", password)}})),
        Not(HasSubstr(password)));
  }
}

TEST(Redactor, RemovesARepeatWhicheverOfTheTwoIsDressed) {
  for (const char* text :
       {"password: hunter22 (temporary)\ntried hunter22", "**Password: hunter22**\ntried hunter22",
        "password: <b>hun</b>ter22\ntried hunter22",
        "password: hunter22\ntried \x1b[31mhun\x1b[mter22"}) {
    EXPECT_THAT(std::string(egress::Redactor({}).text(text).value().view()),
                Not(HasSubstr("ter22")));
  }
}

TEST(Redactor, RefusesEverythingOnceASecretFindsNoRoom) {
  egress::Redactor redactor({}, 2);
  EXPECT_TRUE(redactor.text("password=hunter21\npassword=hunter22\npassword=hunter21"));
  redactor.learn_text("password=hunter23");
  for (const std::string& error :
       {error_of(redactor.text("hunter23")), error_of(redactor.string("hunter23")),
        error_of(redactor.value(23)), error_of(redactor.value(Json::array())),
        error_of(redactor.label("hunter23"))}) {
    EXPECT_THAT(error, HasSubstr("more than 2 different secrets"));
  }
}

TEST(Redactor, ATextThatWasLearntLosesItsOwnSecretsAndThoseOfLaterTexts) {
  egress::Redactor redactor({});
  auto first = redactor.learn_text("password=hunter21\ntried hunter22");
  redactor.learn_text("password=hunter22");
  EXPECT_EQ(redactor.text(std::move(first)).value().view(),
            "password=[redacted:secret-assignment#1]\ntried [redacted:secret-assignment#2]");
}

TEST(Redactor, RefusesALearntTextOnceALaterSecretFindsNoRoom) {
  egress::Redactor redactor({}, 1);
  auto first = redactor.learn_text("password=hunter21\ntried hunter22");
  redactor.learn_text("password=hunter22");
  EXPECT_THAT(error_of(redactor.text(std::move(first))), HasSubstr("different secrets"));
}

TEST(Redactor, NeedsNoRoomForCardNumbers) {
  const std::string number = "4" + repeat("1", 15);
  EXPECT_EQ(egress::Redactor({}, 0).value(json("[" + number + "]")).value().json(),
            R"(["[redacted:card-number#1]"])");
}

TEST(Redactor, LeavesTheRepeatsOfACommonWord) {
  for (const std::string word : {"postgres", "admin", "1234", "administrator"}) {
    EXPECT_THAT(redacted(json_string(fmt::format("DB_PASSWORD={0}\nsaw {0}", word))),
                AllOf(HasSubstr("=[redacted:"), HasSubstr("saw " + word)));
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
        parse_json(redacted(dump({lines.first, body, body, lines.second, "after"}))).value();
    EXPECT_THAT(dump(sent), Not(HasSubstr(body)));
    EXPECT_EQ(sent.back(), "after");
    const std::string whole = fmt::format("{0}\n{1}\n{1}\n{2}", lines.first, body, lines.second);
    EXPECT_THAT(redacted(json_string(whole)), Not(HasSubstr(body)));
  }
  const auto [begin, end] = armour("-----{} CERTIFICATE-----");
  const std::string certificate = dump({begin, base64, end});
  EXPECT_EQ(redacted(certificate), certificate);
}

TEST(Redactor, RefusesALabelThatHoldsASecret) {
  egress::Redactor redactor({});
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
  const std::string original = before + "marked\nlast";
  for (const auto& text : {egress::Redactor({}).text(original).value(),
                           egress::ClearedText::of(egress::Redactor({}).value(original).value())}) {
    const std::size_t marked = text.view().find("marked");
    ASSERT_LT(std::ranges::count(text.view(), '\n'), 1210);
    EXPECT_EQ(text.lines({marked, marked + 7}), (Lines{1223, 1223}));
    EXPECT_EQ(text.lines(text.whole()), (Lines{1, 1224}));
  }
}

}  // namespace
}  // namespace jevcore::test
