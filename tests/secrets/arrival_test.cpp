// The same bytes are redacted the same, however they arrive.

#include "secrets/findings.hpp"
#include "secrets/hostile.hpp"
#include "secrets/line_scanner.hpp"
#include "secrets/rules/table.hpp"
#include "secrets/views/views.hpp"

#include <array>

namespace jevcore::secrets {
namespace {

/// `#` stands for the line's number.
constexpr std::array line_prefixes{"     #\t",
                                   "   #→",
                                   "#:",
                                   "#-",
                                   "conf/app.yml:#:",
                                   "conf/app-v2.yml-#-",
                                   "conf/app.yml:",
                                   "+",
                                   "-",
                                   " ",
                                   "2026-03-01T10:00:0#.1Z ",
                                   "2026-03-01 10:00:0#,250 INFO [main] ",
                                   "2026-03-01 10:00:0#,123 - app - INFO - ",
                                   "2026-03-01 10:00:0#.123  INFO 812 --- [main] c.a.App : ",
                                   "[10:00:0#] ",
                                   "Mar  1 10:00:0# web app[812]: ",
                                   "web-1  | ",
                                   "< ",
                                   "I0301 10:00:0#.123456     812 main.go:10] ",
                                   "build\tRun tests\t2026-03-01T10:00:0#.1Z ",
                                   "2026-03-01T10:00:0#.1Z stdout F ",
                                   "3f786850 (ana 2026-03-01 10:00:00 +0100 #) ",
                                   "     #\t+"};

/// One sample of every setting and every rule.
std::vector<std::string> sample_texts(unsigned seed) {
  std::vector<std::string> recipes = read_recipes("secrets.txt");
  for (const Rule& rule : rules) {
    recipes.emplace_back(rule.hit);
  }
  std::mt19937 random(seed);
  for (std::string& recipe : recipes) {
    recipe = expand(recipe, random).text;
  }
  return recipes;
}

Texts lines_in(std::string_view text) {
  Texts lines;
  while (!text.empty()) {
    lines.emplace_back(take_entry(text, '\n'));
  }
  return lines;
}

std::string with_prefix(std::string_view text, std::string_view prefix) {
  std::string prefixed;
  int number = 0;
  for (const std::string& line : lines_in(text)) {
    std::string head(prefix);
    if (const std::size_t sign = head.find('#'); sign != std::string::npos) {
      head.replace(sign, 1, std::to_string(++number));
    }
    prefixed.append(head).append(line).append("\n");
  }
  return prefixed;
}

/// Expects each line of each secret of `text` to lie within one of `removed`.
void expect_covered(const std::string& text, const Texts& removed, const std::string& as) {
  for (const std::string& secret : found_in(text)) {
    for (const std::string& line : lines_in(secret)) {
      const auto covers = [&](const std::string& part) { return part.contains(line); };
      EXPECT_TRUE(line.empty() || std::ranges::any_of(removed, covers)) << line << " in\n" << as;
    }
  }
}

std::string in_base64(std::string_view text, std::size_t width) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string encoded;
  for (std::size_t bit = 0; bit < 8 * text.size(); bit += 6) {
    const unsigned pair = static_cast<unsigned char>(text[bit / 8]) * 256U +
                          static_cast<unsigned char>(char_at(text, bit / 8 + 1));
    encoded += bit > 0 && bit / 6 % width == 0 ? "\n" : "";
    encoded += digits[pair >> (10 - bit % 8) & 63U];
  }
  return encoded;
}

TEST(Arrival, APrefixOnEachLineUncoversNoSecret) {
  for (const std::string& text : sample_texts(1)) {
    for (const char* prefix : line_prefixes) {
      const std::string prefixed = with_prefix(text, prefix);
      expect_covered(text, found_in(prefixed), prefixed);
    }
  }
}

TEST(Arrival, APrefixNeedNotBeOfAKnownKind) {
  std::mt19937 random(1);
  for (const char* recipe :
       {"db:\n  password: swordfish\n  port: 5432", "password: |\n  {a14}",
        "user,password,plan\nann,{a14},free", "kind: Secret\ndata:\n  dsn: {a64}",
        "{a64}\n{a64}\n{a64}\n-----END PRIVATE KEY-----"}) {
    const std::string text = expand(recipe, random).text;
    ASSERT_NE(found_in(text), Texts{}) << text;
    for (const char* prefix :
         {"remote: ", "web(#)> ", "Run tests\t", "> ", "E       ", "npm ERR! ", "// ", " * ", "│ ",
          "#) ", "    module.db: ", "3/1/2026 10:00:0# AM ", "Mon Mar  1 10:00:0# UTC 2026 ",
          "\x1b[35ma.yml\x1b[m\x1b[K\x1b[36m:\x1b[m\x1b[32m#\x1b[m\x1b[36m:\x1b[m\x1b[K"}) {
      const std::string prefixed = with_prefix(text, prefix);
      expect_covered(text, found_in(prefixed), prefixed);
    }
  }
}

struct Decoration {
  std::string_view open;
  std::string_view close;
  bool within_words = false;
};

constexpr auto decorations = std::to_array<Decoration>({
    {"\x1b[01;31m\x1b[K", "\x1b[m\x1b[K", true},
    {"\\u001b[1m", "\\u001b[0m", true},
    {"<span class=\"x\">", "</span>", true},
    {"<b>", "</b>"},
    {"**", "**"},
    {"*", "*"},
    {"_", "_"},
});

/// Decorates one word in three, or a part of it.
std::string decorated(std::string_view text, const Decoration& decoration, std::mt19937& random) {
  const auto [open, close, within_words] = decoration;
  std::string result;
  for (Cursor at(text); !at.at_end();) {
    Cursor end = at.past(is_alnum, within_words ? 1 + random() % 12 : Cursor::unlimited);
    const bool free = at.follows_one_of({" \n\0", 3}) && (end.at_one_of(" :\n") || end.at_end());
    const bool chosen =
        end > at && !at.follows("\\") && (within_words || free) && random() % 3 == 0;
    end = std::max(end, at + 1);
    result.append(chosen ? open : "").append(at.until(end)).append(chosen ? close : "");
    at = end;
  }
  return result;
}

std::string without(std::string text, std::string_view part) {
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at)) {
    text.erase(at, part.size());
  }
  return text;
}

void expect_decoration_to_uncover_nothing(unsigned seed) {
  std::mt19937 random(seed);
  for (const std::string& text : sample_texts(seed)) {
    // Nothing puts a colour code inside another.
    if (text.contains("0m") && text.contains('[')) {
      continue;
    }
    for (const Decoration& decoration : decorations) {
      const std::string dressed = decorated(text, decoration, random);
      const auto plain = [&](const std::string& part) {
        return without(without(part, decoration.open), decoration.close);
      };
      Texts removed = found_in(dressed);
      std::ranges::transform(removed, removed.begin(), plain);
      for (const std::string& secret : found_in(text)) {
        const auto covers = [&](const std::string& part) { return part.contains(plain(secret)); };
        EXPECT_TRUE(std::ranges::any_of(removed, covers)) << secret << " in\n" << dressed;
      }
    }
  }
}

TEST(Arrival, DecorationUncoversNoSecret) {
  for (unsigned seed = 1; seed <= 10; ++seed) {
    expect_decoration_to_uncover_nothing(seed);
  }
}

TEST(Arrival, APasswordsOwnMarksAreNoEmphasis) {
  EXPECT_EQ(found_in("**password**: +yg~Vdd4p+#K"), Texts{"+yg~Vdd4p+#K"});
  EXPECT_EQ(found_in("**bindPW**: '*F+vMeqU6*'"), Texts{"*F+vMeqU6*"});
  EXPECT_EQ(found_in("_password_: +eba/Vs7+"), Texts{"+eba/Vs7+"});
  EXPECT_EQ(found_in("**mysqldump** -uroot -p'*5qnsad' **main**"), Texts{"*5qnsad"});
}

TEST(Arrival, OperatorsAreNoEmphasis) {
  Texts views;
  const auto collect = [&](const View& view) { views.emplace_back(view.text()); };
  for_each_decorated_run(R"(f("a"+b+"c",(_d_),e||g,h=[`i`],(j)*k*(l));)", collect);
  EXPECT_EQ(views, Texts{});
  for_each_decorated_run(R"({"a":"+Password:+ b"})", collect);
  EXPECT_EQ(views, Texts{R"({"a":"Password: b"})"});
}

TEST(Arrival, DecorationUncoversNoSecretOnAMinifiedLine) {
  std::mt19937 random(5);
  std::string code;
  while (code.size() < 10'000) {
    code += "var a=b(c)+d+(e);";
  }
  const std::string token = expand("{a600}\x1b[1m{a8}\x1b[0m{a600}", random).text;
  EXPECT_EQ(found_in(code + " api_key=" + token + " " + code), Texts{token});
  EXPECT_EQ(found_in(code + " <b>password</b>='swordfish' " + code), Texts{"swordfish"});
}

TEST(Arrival, APictureGoesWholeHoweverItIsWrapped) {
  std::mt19937 random(1);
  std::string picture = "\x89PNG\r\n";
  while (picture.size() < 3000) {
    picture += static_cast<char>(random());
  }
  for (const char* line_break : {"", "\n", "\r\n", "\\n", "\\n\",\n     \""}) {
    std::string encoded;
    for (const std::string& line : lines_in(in_base64(picture, 76))) {
      encoded.append(encoded.empty() ? "" : line_break).append(line);
    }
    EXPECT_EQ(found_in("\"image/png\": \"" + encoded + "\""), Texts{encoded}) << line_break;
  }
}

TEST(Arrival, TheNamesInACertificateAreNoSecret) {
  const std::string body =
      in_base64(repeated("Agencia de Certificacio (NIF Q-0801176-I) ", 200), 64);
  EXPECT_NE(found_in(body), Texts{});
  for (const char* end :
       {"-----END CERTIFICATE-----", "=Ab3d\n-----END PGP PUBLIC KEY BLOCK-----"}) {
    EXPECT_EQ(found_in(body + "\n" + end), Texts{}) << end;
  }
}

TEST(Arrival, LongBase64OfTextIsNoPicture) {
  for (const char* sentence :
       {"Is this ordinary text??? ", "这是普通的文字。", "Это обычный текст. "}) {
    EXPECT_EQ(found_in(in_base64(repeated(sentence, 3000), 76)), Texts{}) << sentence;
  }
}

TEST(Arrival, APrefixMakesNoSecretOfOrdinaryText) {
  std::mt19937 random(1);
  for (const std::string& recipe : read_recipes("ordinary.txt")) {
    for (const char* prefix : line_prefixes) {
      const std::string text = with_prefix(expand(recipe, random).text, prefix);
      EXPECT_EQ(found_in(text), Texts{}) << text;
    }
  }
}

TEST(Arrival, SplittingIntoAListUncoversNoSecret) {
  const Texts texts = sample_texts(2);
  LineScanner scanner;
  for (const std::string& text : texts) {
    for (const std::string& line : lines_in("Ordinary text.\n\n" + text + "\n\n")) {
      scanner.add(line);
    }
    Texts removed;
    for (const auto& [line, hit] : scanner.scan().value_or(std::vector<LineScanner::LineHit>{})) {
      removed.emplace_back(scanner.line(line).substr(hit.begin, hit.end - hit.begin));
    }
    expect_covered(text, removed, text);
    scanner.release(scanner.waiting());
  }
}

TEST(Arrival, Base64UncoversNoSecret) {
  for (const std::string& text : sample_texts(3)) {
    for (const std::size_t width : {std::size_t{76}, std::string::npos}) {
      const std::string encoded = in_base64("Ordinary text.\n\n" + text, width);
      EXPECT_TRUE(found_in(text).empty() || found_in("blob " + encoded + "\n") == Texts{encoded})
          << text;
    }
  }
  EXPECT_EQ(found_in(in_base64("Nothing in this text is secret.", 76)), Texts{});
}

}  // namespace
}  // namespace jevcore::secrets
