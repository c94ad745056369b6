#include "base/outline.hpp"

#include "base/text.hpp"
#include "support/support.hpp"

#include <random>

namespace jevcore::test {
namespace {

std::string function_named(std::string_view name) {
  return fmt::format("/*\n * About it.\n */\nint {}(void)\n{{\n{}\n\treturn delay;\n}}\n\n", name,
                     repeat("\tsomething_else(1, 2, 3);\n", 10));
}

TEST(Outline, ASectionIsAFunctionWithItsComment) {
  const std::string text = function_named("one") + function_named("two");
  const std::vector<Span> sections = outline::sections_of(text);
  ASSERT_EQ(sections.size(), 2);
  EXPECT_EQ(sections[1].of(text), function_named("two"));
}

TEST(Outline, ALongClassIsCutAtItsMethods) {
  const std::string method = "    def run(self):\n" + repeat("        step()\n\n", 30);
  const std::string text = "class Job:\n" + repeat(method, 20);
  EXPECT_EQ(outline::sections_of(text).at(1).of(text), method);
}

TEST(Outline, ASketchHasTheSignatureAndTheLinesThatShareWords) {
  const std::string text = function_named("one");
  std::vector<std::string_view> lines;
  for (const Span line : outline::sketch_of(text, {0, text.size()}, LexicalQuery("delay"))) {
    lines.push_back(line.of(text));
  }
  EXPECT_THAT(lines, testing::IsSupersetOf({"int one(void)", "\treturn delay;"}));
  EXPECT_LT(lines.size(), 12);
}

TEST(Outline, PassagesCoverAnyTextWithinTheirLimits) {
  const std::vector<std::string> bits{"\n", "\n\n", "  ", "\t", "word ", "é", repeat("长", 700)};
  std::mt19937 random(1);
  for (int round = 0; round < 50; ++round) {
    std::string text;
    for (std::size_t count = random() % 400; count > 0; --count) {
      text += bits[random() % (bits.size() - round % 2)];
    }
    std::size_t covered = 0;
    for (const Span section : outline::sections_of(text)) {
      for (const Span passage : outline::passages_of(text, section, 500)) {
        ASSERT_LE(passage.begin, covered);
        ASSERT_LE(json_width(passage.of(text)), 500);
        ASSERT_LE(std::ranges::count(passage.of(text), '\n'), 25);
        ASSERT_TRUE(is_utf8(passage.of(text)));
        covered = std::max(covered, passage.end);
      }
    }
    ASSERT_EQ(covered, text.size());
  }
}

}  // namespace
}  // namespace jevcore::test
