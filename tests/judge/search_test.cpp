// A search of a large tree: when it stops, what it cites, and what it says of the rest.
#include "judge/marked_text.hpp"

#include <random>

namespace jevcore::test {
namespace {

using Files = std::vector<judge::SearchedFile>;

class Search : public MarkedText {
protected:
  /// Over a megabyte in which nothing is relevant, and then the files given.
  static Files tree_with(const Files& more) {
    Files files;
    for (std::size_t n = 0; n < 130; ++n) {
      files.push_back({fmt::format("part{}", n), minutes(120, {{1, fmt::format("Part {}", n)}})});
    }
    files.insert(files.end(), more.begin(), more.end());
    return files;
  }

  /// Functions of ten lines. Each shares fewer words with the query than the one before.
  static std::string functions(std::size_t count, const Marks& names) {
    std::string text;
    for (std::size_t n = 0; n < count; ++n) {
      text += fmt::format("int step{}({}) {{\n  retry();\n{}}}\n\n", n,
                          names.contains(n) ? names.at(n) : "",
                          repeat(fmt::format("  pause({}{});\n", n, repeat(", 0", 9 + n / 10)), 6));
    }
    return text;
  }

  Ranking search(const Files& files, RankOptions options = {}) {
    options.top = 5;
    return rank("retry <x>", files, options);
  }

  static bool cites(const Ranking::Entry& entry, std::size_t line) {
    return std::ranges::any_of(entry.passages, [line](const Ranking::Passage& passage) {
      const auto [first, last] = passage.lines;
      return first <= line && line <= last && last < first + 25;
    });
  }

  bool was_sent(std::string_view text) const {
    return std::ranges::any_of(sim.seen,
                               [&](const Seen& seen) { return dump(seen.state).contains(text); });
  }

  judge::SearchedFile likely{"likely", "retry FOR<x>\n", 9};
};

INSTANTIATE_TEST_SUITE_P(Wordings, Search,
                         testing::Values(judge::Wording::full, judge::Wording::plain));

TEST_P(Search, StopsOnceReadingOnFindsNoMoreAndCountsWhatIsUnread) {
  const Ranking ranking = search(tree_with({likely}));
  EXPECT_EQ(ranking.entries.at(0).index, 130);
  EXPECT_TRUE(ranking.stopped_early);
  EXPECT_GT(ranking.unread, 120);
  EXPECT_EQ(judge::count_incomplete(ranking), 0);
  EXPECT_LT(receipt.bytes, 250'000);
}

TEST_P(Search, ReadsEverythingWhileItHasNoHit) {
  const Ranking ranking = search(tree_with({}));
  EXPECT_FALSE(ranking.stopped_early);
  EXPECT_EQ(ranking.unread, 0);
}

TEST_P(Search, FindsAHitThatSharesNoWordAndNoSketchShows) {
  sim.respond = [](const Seen& seen) {
    return nouls(seen,
                 [&](auto& id) { return text_asked_about(seen, id).contains("FOR") ? 0.9 : 0.1; });
  };
  const Ranking ranking = search(tree_with({{"far", minutes(100, {{60, "FOR"}})}}));
  EXPECT_TRUE(cites(ranking.entries.at(0), 60));
}

TEST_P(Search, AllReadsPastAHit) {
  const Ranking ranking = search(tree_with({likely}), {.all = true});
  EXPECT_EQ(ranking.unread, 0);
}

TEST_P(Search, AHitBelowTheMinimumDoesNotStopIt) {
  const Ranking ranking = search(tree_with({likely}), {.min = 0.99});
  EXPECT_TRUE(ranking.entries.empty());
  EXPECT_EQ(ranking.unread, 0);
}

TEST_P(Search, TheRequestLimitIsNoStop) {
  sim.rules.limits.requests_per_call = 3;
  const Ranking ranking = search(tree_with({likely}));
  EXPECT_EQ(ranking.entries.at(0).index, 130);
  EXPECT_GT(judge::count_incomplete(ranking), 120);
}

TEST_P(Search, ASketchLeadsToItsFunction) {
  const Ranking ranking = search(tree_with({{"code", functions(300, {{60, "FOR<x>"}}), 9}}));
  EXPECT_TRUE(cites(ranking.entries.at(0), 601));
  EXPECT_TRUE(ranking.stopped_early);
}

TEST_P(Search, APromisingSketchIsNoHit) {
  // Only a sketch has a function's first line without its last.
  sim.respond = [](const Seen& seen) {
    return nouls(seen, [&](auto& id) {
      const std::string text = text_asked_about(seen, id);
      return text.contains("step60(") && !text.contains("}") ? 0.9 : 0.1;
    });
  };
  const Ranking ranking = search(tree_with({{"code", functions(300, {}), 9}}));
  EXPECT_EQ(ranking.entries.at(0).relevance, 0.1);
  EXPECT_FALSE(ranking.stopped_early);
}

TEST_P(Search, ASketchThatFailsIsReadWhole) {
  bool has_failed = false;
  sim.respond = [&](const Seen& seen) {
    const bool fails = dump(seen.state).contains("step60(") && !std::exchange(has_failed, true);
    return fails ? failing(provider::Failure::Kind::refused) : by_marks(seen);
  };
  const Ranking ranking =
      search(tree_with({{"code", functions(300, {{0, "FOR<x>"}, {60, "FOR<x>"}}), 9}}));
  EXPECT_TRUE(has_failed);
  EXPECT_TRUE(cites(ranking.entries.at(0), 601));
}

TEST_P(Search, FailedRequestsAreNotNothingFound) {
  sim.respond = [](const Seen& seen) {
    return dump(seen.state).contains("FOR") ? by_marks(seen)
                                            : failing(provider::Failure::Kind::refused);
  };
  const Ranking ranking = search(tree_with({likely}));
  EXPECT_FALSE(ranking.stopped_early);
  EXPECT_GT(judge::count_incomplete(ranking), 120);
}

TEST_P(Search, StopsThoughEverythingIsAHit) {
  sim.respond = [](const Seen& seen) { return nouls(seen, [](auto&) { return 0.9; }); };
  const Ranking ranking = search(tree_with({}));
  EXPECT_TRUE(ranking.stopped_early);
  EXPECT_LT(receipt.bytes, 500'000);
}

TEST_P(Search, TheOrderOfRepliesChangesNoRequest) {
  const Files files = tree_with({{"code", functions(300, {{3, "FOR<x>"}, {60, "FOR<x>"}}), 9}});
  const auto requests_with = [&](unsigned seed) {
    Simulation shuffled({.timeout = Millis(10'000'000)});
    shuffled.rules = sim.rules;
    shuffled.respond = sim.respond;
    std::mt19937 random(seed);
    shuffled.latency = [&] { return Millis(random() % 500); };
    shuffled.run(judge::SearchPlan::make(shuffled.rules, "retry <x>", files, {.top = 5}).value());
    std::string states;
    for (const Seen& seen : shuffled.seen) {
      states += dump(seen.state);
    }
    return states;
  };
  EXPECT_TRUE(requests_with(1) == requests_with(2));
}

TEST_P(Search, ASecretLabelledInAnUnsentFileIsRemovedFromTheOthers) {
  const std::string secret = fmt::format("Tq7{}x{}Zk", 48213, 97);
  search(tree_with({{"settings", "DB_PASSWORD=" + secret + "\n"},
                    {"log", "retry with " + secret + " FOR<x>\n", 9}}));
  EXPECT_TRUE(was_sent("retry with"));
  EXPECT_FALSE(was_sent(secret));
}

TEST_P(Search, TwoHitsInOneWindowAreBothCited) {
  const Ranking ranking = search({{"a", minutes(200, {{20, "FOR<x>"}, {150, "FOR<x>"}})}});
  EXPECT_EQ(ranking.entries.at(0).passages.size(), 2);
  EXPECT_TRUE(cites(ranking.entries.at(0), 20) && cites(ranking.entries.at(0), 150));
}

TEST_P(Search, AHitWhereWindowsOverlapHidesNoOther) {
  for (std::size_t line = 205; line < 235; line += 3) {
    const Ranking ranking = search({{"a", minutes(400, {{line, "FOR<x>"}, {350, "FOR<x>"}})}});
    EXPECT_TRUE(cites(ranking.entries.at(0), line) && cites(ranking.entries.at(0), 350)) << line;
  }
}

TEST_P(Search, AFileHasAtMostFivePassages) {
  const Ranking ranking = search({{"a", repeat(minutes(60, {{30, "FOR<x>"}}), 9)}});
  EXPECT_EQ(ranking.entries.at(0).passages.size(), 5);
}

TEST_P(Search, NarrowingStaysWithinItsUpperBound) {
  sim.respond = [](const Seen& seen) { return nouls(seen, [](auto&) { return 0.9; }); };
  const auto plan = judge::SearchPlan::make(sim.rules, "q", {{"a", minutes(500)}}, {}).value();
  const std::size_t first = plan->size();
  const std::size_t most = first + plan->most_added_tasks();
  sim.run(plan);
  EXPECT_GT(plan->size(), first);
  EXPECT_LE(plan->size(), most);
}

TEST_P(Search, ACheckStaysWithinItsUpperBound) {
  const std::string evidence = minutes(600, {{77, "FOR<x>"}, {400, "AGAINST<x>"}});
  const auto plan = judge::CheckPlan::make(sim.rules, {{"<x>"}}, evidence).value();
  const std::size_t first = plan->size();
  const std::size_t most = first + plan->most_added_tasks();
  sim.run(plan);
  EXPECT_GT(plan->size(), first);
  EXPECT_LE(plan->size(), most);
}

}  // namespace
}  // namespace jevcore::test
