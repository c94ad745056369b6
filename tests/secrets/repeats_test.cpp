#include "secrets/findings.hpp"
#include "secrets/known_secrets.hpp"

namespace jevcore::secrets {
namespace {

/// Whether `value`, once it has gone from after `label`, also goes from a sentence.
bool repeat_goes(const std::string& label, const std::string& value, const std::string& end = "") {
  const std::string line = label + value + end + "\n";
  KnownSecrets known;
  std::vector<Hit> hits = hits_in(line);
  EXPECT_EQ(hits.size(), 1U) << line;
  for (const Hit& hit : hits) {
    known.remember(line, hit);
  }
  hits.clear();
  known.find("I typed " + value + " twice", hits);
  return !hits.empty();
}

TEST(Repeats, APasswordGoesAgainFromAnyKindOfLine) {
  for (const char* value : {"SunnyDay", "john.doe", "Pa55(word)", "(Sunny)2024", "/Passw0rd",
                            "rrQu+(vp", "born/near/railway", "Summer:24", "June 1984",
                            "wrong horse battery", "метелица", "青山绿水"}) {
    for (const char* label : {"  password: ", "password = ", "password=", "DB_PASSWORD="}) {
      EXPECT_TRUE(repeat_goes(label, value)) << label << value;
    }
  }
  for (const char* value : {"SunnyDay", "Pa55(word)", "(Sunny)2024", "rrQu+(vp"}) {
    EXPECT_TRUE(repeat_goes("Password:\n", value)) << value;
  }
  EXPECT_TRUE(repeat_goes("Here is your password:\n", "Zq7=kR(w2Xv", "."));
  EXPECT_TRUE(repeat_goes("password ", "SunnyDay"));
  EXPECT_TRUE(repeat_goes("secret: ", "SunnyDay"));
  EXPECT_TRUE(repeat_goes("password: ", "SunnyDay", " (temporary)"));
  EXPECT_TRUE(repeat_goes("password: ", "48291377", " (temporary password for you)"));
  EXPECT_TRUE(repeat_goes("password = other.value() or '", "Harbour2024", "'"));
  EXPECT_TRUE(repeat_goes("password: ", "Harbour2024", " -> Summer2025"));
}

TEST(Repeats, APasswordGoesAgainAlthoughItsLineGoesOn) {
  EXPECT_TRUE(repeat_goes("Password: ", "john.doe", ", user: ana"));
  EXPECT_TRUE(repeat_goes("Password: ", "correct-horse", ", user: ana"));
  EXPECT_TRUE(repeat_goes("Password: ", "MyDogRex", " please help"));
}

TEST(Repeats, SixDigitsGoAgain) {
  EXPECT_TRUE(repeat_goes("Password: ", "482913"));
  EXPECT_FALSE(repeat_goes("Password: ", "48291"));
}

TEST(Repeats, SmallLettersGoAgainFromAFieldOrAColumn) {
  for (const char* value : {"sunnyday", "ilovemydog", "my_dog_rex"}) {
    EXPECT_TRUE(repeat_goes(R"({"password": ")", value, R"("})")) << value;
    EXPECT_TRUE(repeat_goes("user,password\nana,", value)) << value;
  }
  for (const char* value : {"postgres", "password", "summer"}) {
    EXPECT_FALSE(repeat_goes(R"({"password": ")", value, R"("})")) << value;
  }
}

TEST(Repeats, CodeGoesFromAPasswordsLineOnlyUnlessItStandsAsData) {
  for (const char* code :
       {"parser.add_group()", "uuid.uuid4().hex", "Column(String)", "copy.deepcopy(",
        "machine[param]", "mail_server.h", "parsed_args.password", "/usr/share/names"}) {
    EXPECT_FALSE(repeat_goes("    password = ", code)) << code;
    EXPECT_TRUE(repeat_goes("    password = '", code, "'")) << code;
    EXPECT_TRUE(repeat_goes("DB_PASSWORD=", code)) << code;
  }
}

TEST(Repeats, ATypeOrAFewCommonWordsStayElsewhere) {
  EXPECT_FALSE(repeat_goes("    credential: ", "URIRef"));
  EXPECT_FALSE(repeat_goes("  ProxyPassword ", "URLString"));
  EXPECT_FALSE(repeat_goes("  getPassword: ", "function () {"));
  EXPECT_FALSE(repeat_goes("password: ", "string -> unit"));
  EXPECT_FALSE(repeat_goes("pub const USER_PASSWORD: ", "crate::ObjectIdentifier ="));
  EXPECT_FALSE(repeat_goes("password: ", "see step 2"));
  EXPECT_FALSE(repeat_goes(".loop_pass1:\n    ", "mova m0", ", [cq]"));
  EXPECT_FALSE(repeat_goes("    password: ", "*const c_char,"));
  EXPECT_FALSE(repeat_goes(R"(    "password": )", "self._fetch_nothing,"));
  EXPECT_FALSE(repeat_goes("<ref>ocil:default_password_test:", "question:1", "</ref>"));
  EXPECT_FALSE(repeat_goes("    USER_PASSWORD = ", "0x0002,"));
  EXPECT_FALSE(repeat_goes("    password = ", "runtime.Pattern(1, 2)"));
  EXPECT_FALSE(repeat_goes("    password = ", R"(runtime.Pattern("a", 2))"));
  EXPECT_FALSE(repeat_goes("password: ", R"(\fIsecret\fR)"));
  EXPECT_FALSE(repeat_goes("here=$(pwd ", "2>/dev/null", ")"));
  EXPECT_FALSE(repeat_goes("password => '", "<SERVICE DEFAULT>", "'"));
}

TEST(Repeats, APassphraseOfPlainWordsGoesAgain) {
  EXPECT_TRUE(repeat_goes("api_key: ", "blue-horse-battery"));
  for (const char* value : {"MyS3cretPass", "Gravity.Unfold.Sandpaper", "blue-horse-battery"}) {
    for (const char* label : {"ENV DB_PASSWORD ", "password: ", "passwords:\n  - "}) {
      EXPECT_TRUE(repeat_goes(label, value)) << label << value;
    }
  }
}

TEST(Repeats, TheTagsWithinAPasswordStayElsewhere) {
  KnownSecrets known;
  known.remember(R"(Harbour<span class="number-24">2024</span>)", "rule");
  const auto count_in = [&](std::string_view text) {
    std::vector<Hit> hits;
    known.find(text, hits);
    return hits.size();
  };
  EXPECT_EQ(count_in("I typed Harbour2024 twice"), 1U);
  EXPECT_EQ(count_in(R"(Harbour<span class="number-24">7</span>)"), 0U);
}

TEST(KnownSecrets, FindsTheLongestOfThoseThatBeginAlike) {
  KnownSecrets known;
  for (const char* secret : {"Harbour2024!x", "Harbour2024!x7Kq", "Harbour2024!x7Ka"}) {
    known.remember(secret, "rule");
  }
  std::vector<Hit> hits;
  known.find("Harbour2024!x7Kq Harbour2024!x7Kz Harbour2024", hits);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(std::tuple(hits[0].end, hits[1].begin, hits[1].end), std::tuple(16U, 17U, 30U));
}

TEST(KnownSecrets, FindsAPasswordWithoutTheRestOfItsLine) {
  for (const char* line :
       {"Harbour24,", "Harbour24;Server=db", "Harbour24&user=ann", "Harbour24 for now",
        R"(Harbour24\nuser: ann)", R"(Field(default="Harbour24"))"}) {
    KnownSecrets known;
    known.remember(line, "rule");
    std::vector<Hit> hits;
    known.find("I typed Harbour24 twice", hits);
    EXPECT_EQ(hits.size(), 1U) << line;
  }
}

TEST(KnownSecrets, ForgetsNone) {
  KnownSecrets known;
  for (int number = 10'000; number < 30'000; ++number) {
    known.remember(std::to_string(number) + "Harbour", "rule");
  }
  std::vector<Hit> hits;
  known.find("10000Harbour 29999Harbour 30000Harbour", hits);
  EXPECT_EQ(hits.size(), 2U);
  EXPECT_FALSE(known.has_overflowed());
}

}  // namespace
}  // namespace jevcore::secrets
