// Usage: store_benchmark FOLDER
// Compares lookups in a store of a thousand answers with those in one of a million, which takes
// about 100 MB in FOLDER while it runs. Exits 1 if they are over three times slower.
#include "base/time.hpp"
#include "store/answer_store.hpp"
#include "store/sqlite.hpp"

#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

namespace jevcore {
namespace {

using store::AnswerStore;

Digest digest_of(std::size_t number) {
  return sha256({std::to_string(number)});
}

/// Copies the first row under every other digest, in one transaction, which is far quicker.
store::Stored<void> fill(const io::Path& path, std::size_t count) {
  AnswerStore first(path, AnswerStore::Access::write, "the store");
  first.keep(digest_of(0), {.model = "jev-1.14.0", .answers = R"([{"noul":0.97}])"});
  first.close({}).value();
  JEV_TRY(database, store::open_database(path, SQLITE_OPEN_READWRITE));
  JEV_CHECK(store::execute(database, "PRAGMA cache_size = -200000; BEGIN"));
  JEV_TRY(copy, store::prepare(database,
                               "INSERT INTO replies SELECT ?, kind, model, answers, "
                               "kept_at FROM replies LIMIT 1"));
  for (std::size_t number = 1; number < count; ++number) {
    const Digest digest = digest_of(number);
    sqlite3_bind_blob(copy.get(), 1, digest.data(), static_cast<int>(digest.size()), nullptr);
    sqlite3_step(copy.get());
    sqlite3_reset(copy.get());
  }
  return store::execute(database, "COMMIT");
}

/// Microseconds for one lookup of a random answer, in the best of several rounds.
store::Stored<double> time_lookups(AnswerStore& answers, std::size_t count) {
  std::vector<Digest> wanted(2000);
  std::mt19937 random(count);
  auto best = Clock::duration::max();
  for (int round = 0; round < 25; ++round) {
    std::ranges::generate(wanted, [&] { return digest_of(random() % count); });
    const Time start = Clock::now();
    for (const Digest& digest : wanted) {
      JEV_TRY(found, answers.find(digest));
      if (!found) {
        return store::store_error("an answer is missing");
      }
    }
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::micro>(best).count() /
         static_cast<double>(wanted.size());
}

struct LookupTimes {
  double reading;
  /// Once the process has written, the store keeps a write-ahead log and takes fewer locks.
  double writing;
};

store::Stored<LookupTimes> measure(const io::Path& folder, std::size_t count) {
  const io::Path path = std::filesystem::absolute(folder) / fmt::format("lookups-{}.db", count);
  JEV_CHECK(fill(path, count));
  AnswerStore answers(path, AnswerStore::Access::write, "the store");
  JEV_TRY(reading, time_lookups(answers, count));
  answers.keep(digest_of(count), {});
  answers.advance(Clock::now()).value();
  JEV_TRY(writing, time_lookups(answers, count));
  answers.remove();
  return LookupTimes{reading, writing};
}

store::Stored<bool> compare(const io::Path& folder) {
  JEV_TRY(thousand, measure(folder, 1000));
  JEV_TRY(million, measure(folder, 1'000'000));
  const auto report = [](std::string_view name, double few, double many) {
    std::cout << fmt::format("| {} | {:.1f} µs | {:.1f} µs | {:.1f} |\n", name, few, many,
                             many / few);
    return many <= 3 * few;
  };
  const bool reads_well = report("Only reading", thousand.reading, million.reading);
  return report("Also writing", thousand.writing, million.writing) && reads_well;
}

}  // namespace
}  // namespace jevcore

// NOLINTNEXTLINE(bugprone-exception-escape): ending with the exception's message is right here.
int main(int count, char** values) {
  const auto is_met = count == 2 ? jevcore::compare(values[1])
                                 : jevcore::store::store_error("usage: store_benchmark FOLDER");
  if (!is_met) {
    std::cerr << is_met.error().message << '\n';
    return 2;
  }
  return *is_met ? 0 : 1;
}
