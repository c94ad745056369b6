#include "base/lexical.hpp"

#include "support/support.hpp"

#include <string>
#include <utility>
#include <vector>

namespace jevcore::test {
namespace {

using QueryAndText = std::pair<const char*, const char*>;

std::vector<double> lexical_scores(std::string_view query, const std::vector<std::string>& texts) {
  const LexicalQuery lexical(query);
  std::vector<LexicalQuery::Counts> counts;
  counts.reserve(texts.size());
  for (const std::string& text : texts) {
    counts.push_back(lexical.count(text));
  }
  return lexical.scores(counts);
}

TEST(Lexical, AWordIsFoundHoweverItIsWritten) {
  for (const auto& [query, text] : std::vector<QueryAndText>{
           {"the delay before a retry", "int retryAfterDelay(); // before"},
           {"max delay", "MAX_DELAY"},
           {"maxDelay", "max-delay"},
           {"http server", "class HTTPServer"},
           {"parse url", "parseURLs()"},
           {"websocket", "new WebSocket"},
           {"WebSocket", "websockets"},
           {"file name", "filename"},
           {"sha 256", "sha256sum"},
           {"depot 7", "7 depots"},
           {"retried requests", "retrying a request"},
           {"stop caching", "stopped caches"},
           {"validate class status", "validation classes statuses"},
           {"use ids", "using id"},
           {"重试的延迟", "失败后重试，延迟两秒"},
           {"猫", "一只猫咪"},
           {"HTTP重试", "重试 http"},
           {"再試行の遅延", "遅延して再試行する"},
           {"서버", "서버가 멈췄다"},
           {"ошибка сервера", "«ОШИБКА» Сервера"},
           {"école über", "ÉCOLE—Über"},
           {"ρυθμός", "Ρυθμός"},
       }) {
    EXPECT_EQ(LexicalQuery(query).share_in(text), 1) << query << " in " << text;
  }
}

TEST(Lexical, APartOfAnotherWordIsNoMatch) {
  for (const auto& [query, text] : std::vector<QueryAndText>{{"try", "entry poetry"},
                                                             {"art", "START article"},
                                                             {"string", "str"},
                                                             {"7", "17 70"},
                                                             {"1 2", "12"},
                                                             {"重试", "重要的考试"},
                                                             {"кот", "скот котёл"},
                                                             {"cole", "école"}}) {
    EXPECT_EQ(LexicalQuery(query).share_in(text), 0) << query << " in " << text;
  }
}

TEST(Lexical, TheShareCountsDistinctContentWords) {
  EXPECT_EQ(LexicalQuery("Where is the cache of the caches flushed?").share_in("the cache"), 0.5);
  EXPECT_EQ(LexicalQuery("what is it?").share_in("anything"), 1);
  EXPECT_EQ(LexicalQuery("").share_in(""), 1);
}

TEST(Lexical, ARareTermOutweighsACommonOneRepeated) {
  const auto scores = lexical_scores(
      "request backoff", {"request request request", "backoff and more", "request", "request", ""});
  EXPECT_GT(scores[1], scores[0]);
  EXPECT_GT(scores[2], 0);
  EXPECT_EQ(scores[4], 0);
}

TEST(Lexical, AShortTextOutweighsALongOne) {
  const auto scores = lexical_scores("backoff", {"backoff " + std::string(900, 'x'), "backoff"});
  EXPECT_GT(scores[1], scores[0]);
}

TEST(Lexical, ThePathCounts) {
  const LexicalQuery query("retry policy");
  const std::vector counts{query.count("int n;", "src/retry_policy.cpp"),
                           query.count("retry;", "src/main.cpp"), query.count("int n;", "a.cpp")};
  const auto scores = query.scores(counts);
  EXPECT_GT(scores[0], scores[1]);
  EXPECT_GT(scores[1], scores[2]);
}

TEST(Lexical, AnyTextHasAllOfItsOwnTerms) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const std::string text = random.text(random.below(2000));
    EXPECT_EQ(LexicalQuery(text).share_in(text), 1) << seed;
  }
}

TEST(Lexical, BytesThatAreNotUtf8HideNoWord) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::string noise(random.below(100), ' ');
    for (char& byte : noise) {
      byte = static_cast<char>(random.below(256));
    }
    EXPECT_GT(LexicalQuery("needle " + noise).share_in(noise + " needle"), 0) << seed;
  }
}

TEST(Lexical, AWordIsFoundThoughFoldingChangesItsFirstBytes) {
  EXPECT_EQ(LexicalQuery("İzmir").share_in("from İzmir"), 1);
}

}  // namespace
}  // namespace jevcore::test
