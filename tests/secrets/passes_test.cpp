// The passes that read a block of bytes at once, held against readings of one byte at a time.

#include "secrets/search/triggers.hpp"
#include "secrets/text/byte_blocks.hpp"
#include "secrets/views/openings.hpp"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

namespace jevcore::secrets {
namespace {

TEST(Passes, ABlockHoldsWhatIsLeftOfItsTextAndThenNul) {
  const std::string_view letters = "abcdefghijklmnopqrstuvwxyz\xc3\xa9";
  for (std::size_t size = 0; size <= letters.size(); ++size) {
    const std::string_view text = last_bytes(letters, size);
    for (std::size_t at = 0; at < size + 2; ++at) {
      std::string expected(Cursor(text, at).ahead());
      expected.resize(block_length);
      const auto bytes = std::bit_cast<std::array<char, block_length>>(block_at(text, at));
      ASSERT_EQ(std::string(bytes.begin(), bytes.end()), expected) << size << " " << at;
    }
  }
}

TEST(Passes, ALongRunIsFoundWhereverItStands) {
  constexpr std::size_t shortest = 20;
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    std::vector<std::pair<std::size_t, std::size_t>> expected;
    for (int run = 0; run < 3; ++run) {
      text.append(random() % 20 + (run > 0 ? 1 : 0), ' ');
      const std::size_t length = random() % 50;
      if (length >= shortest) {
        expected.emplace_back(text.size(), length);
      }
      text.append(length, '7');
    }
    decltype(expected) found;
    for_each_long_run<shortest>(text, digits_in, [&](Excerpt run) {
      found.emplace_back(run.begin.offset(), run.size());
      return run.end;
    });
    ASSERT_EQ(found, expected) << text;
  }
}

TEST(Passes, EachOpeningOfDecorationIsFoundWhereverItStands) {
  for (const Opening& opening : openings) {
    for (const char first : opening.first) {
      const std::string sample{first, char_at(opening.second, 0), char_at(opening.third, 0)};
      for (std::size_t offset = 0; offset < 140; ++offset) {
        const std::string text = std::string(offset, ' ') + sample;
        const Cursor found = OpeningFinder().first_in(Cursor(text), Cursor(text, text.size()));
        ASSERT_EQ(found.offset(), offset) << sample;
      }
    }
  }
}

TEST(Passes, EachTriggerIsFoundWhereverItStandsAndInOrder) {
  std::mt19937 random(1);
  std::string before;
  for_each_trigger([&](const Trigger& wanted) {
    before.insert(0, random() % 26, '\n');
    const std::string text = before + std::string(wanted.text()) + std::string(random() % 2, '\n');
    std::vector<std::size_t> offsets;
    bool found = false;
    trigger_index.find_all(text, [&](const Trigger& trigger, Excerpt at) {
      offsets.push_back(at.begin.offset());
      EXPECT_TRUE(equals_any_case(at.text(), trigger.text()));
      found = found || (offsets.back() == before.size() && trigger.text() == wanted.text() &&
                        trigger.rule == wanted.rule);
    });
    EXPECT_TRUE(found && std::ranges::is_sorted(offsets)) << text;
    before = wanted.text();
  });
}

}  // namespace
}  // namespace jevcore::secrets
