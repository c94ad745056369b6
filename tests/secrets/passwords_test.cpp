// What is labelled a password goes, unless the closed list holds it.

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/field.hpp"
#include "secrets/decision/languages.hpp"
#include "secrets/findings.hpp"
#include "secrets/text/markup.hpp"
#include "secrets/text/values.hpp"

namespace jevcore::secrets {
namespace {

/// `@` stands for the value.
constexpr std::array password_places{"DB_PASSWORD='@'",
                                     "DB_PASSWORD=@\nDB_HOST=db",
                                     "export DB_PASSWORD=\"@\"",
                                     "db:\n  password: @\n  host: db",
                                     "db:\r\n  password: @ # staging\r\n",
                                     "db:\n  password:\n    @\n  host: db",
                                     "[db]\npassword = @\n",
                                     "[share]\n\tpassword = @\n",
                                     "spring.datasource.password=@",
                                     "- name: DB_PASSWORD\n  value: @\n",
                                     "Your temporary password: @",
                                     "密码：@",
                                     "Пароль: @",
                                     R"(sent {"password": "@"})",
                                     "connect(password=\"@\")",
                                     "<password>@</password>",
                                     "mysql -p'@' main",
                                     "requirepass @",
                                     "spring.users[0].password=@",
                                     "users[0].password: @",
                                     "ldap admin password = @",
                                     "db[password]=@",
                                     "pass = @",
                                     "Password (admin): @",
                                     "declare -x DB_PASSWORD=@",
                                     "user: ann\rpassword: @\rplan: free",
                                     "ENV DB_PASSWORD @",
                                     "user   password\nann    @",
                                     "user,password,plan\nann,@,free",
                                     "user,password,plan\rann,@,free",
                                     "| user | password |\n|---|---|\n| ann | @ |",
                                     "| Password | @ |"};

std::string filled(std::string place, std::string_view value) {
  return place.replace(place.find('@'), 1, value);
}

TEST(Passwords, GoWhateverTheyLookLike) {
  for (const std::string password : {"I love my dog.",
                                     "john.doe",
                                     "Pa55(word)",
                                     "/Passw0rd",
                                     "$ecret123",
                                     "$uperman",
                                     "$uper_secret",
                                     "P@ss w0rd",
                                     "wrong horse battery",
                                     "basic instinct",
                                     "Метель2024",
                                     "зимняя метель",
                                     "青山绿水",
                                     "1990-05-12",
                                     "12.05.90",
                                     "3.14159",
                                     "192.168.1.1",
                                     "notes.txt",
                                     "StrongPassword",
                                     "test_pass",
                                     "password",
                                     "default",
                                     "MyFatalError",
                                     "this.is.my.password",
                                     "*Summer*",
                                     "https://example.com",
                                     "%winter%",
                                     "{hunter2}",
                                     "{{swordfish}}",
                                     "${X:-hunter2}",
                                     "1.0-hunter",
                                     "Sunshine"}) {
    EXPECT_TRUE(Field().member("password").is_secret(password)) << password;
    for (const char* place : password_places) {
      EXPECT_EQ(found_in(filled(place, password)), Texts{password}) << filled(place, password);
    }
  }
}

TEST(Passwords, OneWordInAnyScriptGoesFromAmongFieldsAndFromCommands) {
  for (const std::string password :
       {"swordfish", "SWORDFISH", "john.doe", "метелица", "Метель2024", "青山绿水"}) {
    for (const char* place :
         {"user: ann; password: @; host: db", "db: {user: app, password: @, port: 5432}",
          "connecting (password: @)", "&{User:ann Password:@}", "map[password:@ user:ann]",
          "user:ann,password:@", "    [password] => @\n", "Password -> @", "Password – @",
          "Password.......: @", "PASS=@", "GET /login?pass=@&next=1", "user%5Bpassword%5D=@&next=1",
          "deploy --password=@", "java -Dstore.password=@ -jar app.jar", "tool /password:@",
          "helm install --set db.password=@,db.name=main", "curl -u ann:@ example.com",
          "echo 'ann:@' | chpasswd"}) {
      EXPECT_EQ(found_in(filled(place, password)), Texts{password}) << filled(place, password);
    }
  }
}

TEST(Passwords, GoWholeHoweverLong) {
  std::string password = "a";
  while (password.size() < 1000) {
    password += "ключ7";
  }
  for (const char* place : {"password: @", "machine a.example login ann password @ account b",
                            "user ann\npassword @", "password @", "user  password\nann   @"}) {
    EXPECT_EQ(found_in(filled(place, password)), Texts{password}) << place;
  }
}

TEST(Passwords, ARowOfDataTakesNoColumnWithIt) {
  for (const char* sheet : {"a;A\nb;B\nFpaPass;FPA\nc;C\nd;D\ne;E\nf;F\ng;G\nGenre_000;Blues",
                            "serrure,DHZC\nservice,DHhp\nservice secret,DHnX\nserviette,DHom"}) {
    EXPECT_EQ(found_in(sheet), Texts{}) << sheet;
  }
}

TEST(Passwords, TheClosedListStays) {
  for (const char* value :
       {"null", "string?", "FAILED", "not set", "timed out after 30s", "AssertionError", "118",
        "^3.0.1", "2.4.0", "********", "<your password>", "[FILTERED]", "${DB_PASSWORD}",
        "$DB_PASSWORD", "{{ vault.db }}", "$(cat /run/db)", "%DB_PASSWORD%",
        "[redacted:secret-field#1]"}) {
    EXPECT_FALSE(Field().member("password").is_secret(value)) << value;
    for (const char* place : password_places) {
      EXPECT_EQ(found_in(filled(place, value)), Texts{}) << filled(place, value);
    }
  }
}

TEST(Passwords, AnyPrintableStringGoesUnlessTheClosedListHoldsIt) {
  constexpr std::array parts{"love", "my", "Dog", "pass", "the", "ok", "ключ", "山", "é", "2024",
                             "7",    " ",  ".",   "/",    "$",   "_",  "(",    ")",  "-", "{"};
  std::mt19937 random(1);
  int listed = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string value;
    for (const std::size_t length = 6 + random() % 14; value.size() < length;) {
      value += round % 2 == 0 ? std::string(1, static_cast<char>(' ' + random() % 95))
                              : parts.at(random() % parts.size());
    }
    if (is_on_closed_list(value, "password")) {
      ++listed;
      continue;
    }
    EXPECT_TRUE(Field().member("password").is_secret(value)) << value;
    if (!holds_one_of(value, "'\"\\")) {
      for (const char* place : {"DB_PASSWORD='@'", "password: \"@\"", R"({"password": "@"})"}) {
        EXPECT_EQ(found_in(filled(place, value)), Texts{value}) << filled(place, value);
      }
    }
  }
  EXPECT_LT(listed, 20);
}

/// Whether the file's own syntax gives a part of the value another meaning.
bool is_syntax(std::string_view value) {
  const auto is_markup = [&](const char& c) {
    return read_markup(Cursor(value, &c - value.data())).has_value();
  };
  return read_quoted(Cursor(value)) || std::ranges::any_of(value, is_markup);
}

TEST(Passwords, AnyPrintableStringGoesWholeFromAConfigLine) {
  std::mt19937 random(2);
  int passed_over = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string value(6 + random() % 11, ' ');
    std::ranges::generate(value, [&] { return static_cast<char>('!' + random() % 94); });
    if (is_on_closed_list(value, "password") || is_syntax(value)) {
      ++passed_over;
      continue;
    }
    for (const char* place : {"db:\n  password: @\n  host: db", "DB_PASSWORD=@\nDB_HOST=db",
                              "export DB_PASSWORD=@", "[db]\r\n\tpassword = @\r\n",
                              "spring.datasource.password=@", "Your new password: @", "密码：@"}) {
      EXPECT_EQ(found_in(filled(place, value)), Texts{value}) << filled(place, value);
    }
  }
  EXPECT_LT(passed_over, 30);
}

TEST(Passwords, AGeneratedOneGoesFromBelowItsCaptionWhateverItsSigns) {
  for (const char sign : std::string_view("!#$%&()*+,-./:;<=>?@[]^_{|}~")) {
    const std::string password = std::string("Zq7") + sign + "kR(w2Xv";
    for (const char* place :
         {"Password:\n@\n", "Password\n@\n\nThanks", "## Password\n\n@",
          "<p>Password:</p>\n<p>@</p>", "Here is the password\n@", "Password.......@"}) {
      EXPECT_EQ(found_in(filled(place, password)), Texts{password}) << filled(place, password);
    }
  }
  for (const char* line : {"[replica2]", "DB_HOST=db1", "https://example.org/reset", "<input>"}) {
    EXPECT_EQ(found_in(filled("password:\n@", line)), Texts{}) << line;
  }
}

TEST(Passwords, AreNamedInEveryLanguageOfTheTable) {
  for (const Language& language : languages) {
    for (std::string_view names = language.passwords; !names.empty();) {
      const std::string name(take_entry(names));
      EXPECT_TRUE(Field().member(name).is_password()) << name;
      for (const std::string& text :
           {name + ": sunshine", name + " = \"sunshine\"", "id," + name + "\n1,sunshine",
            "{\"" + name + R"(": "sunshine"})"}) {
        EXPECT_EQ(found_in(text), Texts{"sunshine"}) << text;
      }
    }
  }
}

}  // namespace
}  // namespace jevcore::secrets
