#include "secrets/hostile.hpp"

#include "secrets/recipe.hpp"
#include "secrets/search/triggers.hpp"

namespace jevcore::secrets {

std::vector<std::string> hostile_units() {
  std::vector<std::string> units;
  for_each_trigger([&](const Trigger& trigger) {
    for (const char* tail : {"", "-", " ", "aB3dE5gH7jK9-"}) {
      units.push_back(std::string(trigger.text()) + tail);
    }
    if (trigger.rule >= first_setting_rule && trigger.secrecy == Secrecy::none) {
      for (const char* tail :
           {"=", "=(", "=\"", "=\\\"", "='''", ":\n", ": |\n ", ",a\n", " is ", ">", "是"}) {
        units.push_back(std::string(trigger.text()) + tail);
      }
    }
  });

  // Lines that have views, and views within those.
  for (const char* unit :
       {"1:1:1:1:1:pw=a\n", "+++++pw=a\n", " pw\n", "a: b: c: d: pw:\n", "1\n \n+\npw", "10:00 ",
        "[a] ", "pw: a\npw| b\n", "Vm0wd2QyUXlVWGxW", R"("pw":{"a":[)", R"("data":{"a":1,)"}) {
    units.emplace_back(unit);
  }

  // Folded values, indented further than any rule looks back.
  units.push_back(std::string(170, ' ') + "pw=ab\\\n");

  // Decoration, and what begins like a card, an IBAN or a picture.
  for (const char* unit : {"pw<b>",
                           "pw<a x=",
                           "pw *a ",
                           "pw **a _b `c ",
                           "pw&amp;amp;",
                           "a&#49;",
                           "\x1b[1m",
                           "\x1b]8;",
                           "<td>pw</td>",
                           "<td> ",
                           "pw {{",
                           "pw ||",
                           "pw<b>\n\n",
                           "4111 ",
                           "4111",
                           "DE89 1234 ",
                           "pw=${",
                           "pw: <",
                           "пароль: ",
                           "密码：青",
                           "pin 1 ",
                           "pw,a\n",
                           "| pw | ",
                           "user  pw\n",
                           "user  pw\na  b\n",
                           "user  pw\n\n\n\nx\n",
                           "pw: \\n",
                           "pw='\\' ",
                           "pw:\n- a\n",
                           "aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+aB3+\n",
                           "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\n"}) {
    units.emplace_back(unit);
  }

  std::vector<std::string> recipes = read_recipes("secrets.txt");
  for (const Rule& rule : rules) {
    recipes.emplace_back(rule.hit);
    recipes.emplace_back(rule.near_miss);
  }
  std::mt19937 random(1);
  for (const std::string& recipe : recipes) {
    units.push_back(expand(recipe, random).text);
    if (const std::size_t secret = recipe.find("«"); secret != std::string::npos && secret > 0) {
      units.push_back(expand(recipe.substr(0, secret), random).text);
    }
  }
  return units;
}

std::string repeated(std::string_view unit, std::size_t size) {
  std::string text;
  while (text.size() < size) {
    text += unit;
  }
  return text;
}

}  // namespace jevcore::secrets
