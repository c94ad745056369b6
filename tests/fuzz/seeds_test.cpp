#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace jevcore::fuzz {
namespace {

class FuzzSeeds : public testing::TestWithParam<Target> {};

TEST_P(FuzzSeeds, KeepEveryProperty) {
  const std::filesystem::path seeds = JEVCORE_SOURCE_DIR "/tests/fuzz/seeds";
  std::size_t replayed = 0;
  for (const auto& seed : std::filesystem::directory_iterator(seeds / GetParam().name)) {
    std::ostringstream bytes;
    bytes << std::ifstream(seed.path(), std::ios::binary).rdbuf();
    ASSERT_FALSE(bytes.view().empty()) << seed.path();
    EXPECT_NO_THROW(GetParam().run(expand(bytes.view()))) << seed.path();
    ++replayed;
  }
  EXPECT_GT(replayed, 0U);
}

INSTANTIATE_TEST_SUITE_P(Targets, FuzzSeeds, testing::ValuesIn(targets),
                         [](const auto& instance) { return std::string(instance.param.name); });

TEST(FuzzNotation, ExpandsRepeatsAndBytes) {
  EXPECT_EQ(expand("a<<3*bc>>d<<x0d>><<2*xff>>"), "abcbcbcd\r\xff\xff");
  EXPECT_EQ(expand("<<EOF>> 1 << 2"), "<<EOF>> 1 << 2");
  EXPECT_EQ(expand("<<999999999*a>>").size(), longest_expansion);
}

}  // namespace
}  // namespace jevcore::fuzz
