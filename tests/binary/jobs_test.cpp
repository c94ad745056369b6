// Large commands: however a run ends, it gives its receipt, and the next one carries on.
#include "binary/support/folder.hpp"
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/side_by_side.hpp"

#include <sys/resource.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <set>
#include <sstream>
#include <thread>

namespace blackbox {
namespace {

class Jobs : public testing::Test {
protected:
  // A command over `rows` rows, with answers that differ from one row to the next.
  Launch job(int rows, const Env& env, const std::vector<std::string>& more = {}) const {
    std::string table = "id,body\n";
    for (int row = 0; row < rows; ++row) {
      table += std::to_string(row) + ",ticket with odds=" + std::to_string(10 + row % 89) + "\n";
    }
    Launch launch{.args = {"ask", "--question", "Is it urgent?", "--items",
                           native(folder.write("in.csv", table))},
                  .env = env};
    launch.args.insert(launch.args.end(), more.begin(), more.end());
    return launch;
  }

  std::vector<std::string> to_sheet() const { return {"--out", native(folder / "out.csv")}; }

  std::string contents(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name).rdbuf();
    return text.str();
  }

  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      names.insert(entry.path().filename());
    }
    return names;
  }

  static void expect_true_receipt(const std::string& log, const Provider& provider) {
    constexpr std::string_view opening = "receipt: ";
    const size_t at = log.find(opening);
    ASSERT_NE(at, std::string::npos) << log;
    EXPECT_GE(std::stoul(log.substr(at + opening.size())), provider.count());
  }

  Folder folder;
};

using SignalJobs = Jobs;

TEST_F(SignalJobs, KilledFiftyTimesItResumesToTheSameSheet) {
  constexpr int rows = 2500;
  constexpr size_t in_flight = 8;
  // On a busy machine, a run that is about to be killed could otherwise finish the sheet first.
  std::atomic<size_t> answered = 0;
  std::atomic<size_t> slow_from = SIZE_MAX;
  Provider provider([&](const Request& request) {
    if (++answered > slow_from) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return judged(request);
  });
  const Launch launch =
      job(rows, provider.env({{"JEV_CONCURRENCY", std::to_string(in_flight)}}), to_sheet());
  ASSERT_EQ(run(launch).status, 0);
  const std::string whole = contents("out.csv");
  std::filesystem::remove(folder / "out.csv");

  std::mt19937 random(rows);
  constexpr size_t kills = 50;
  for (size_t kill = 0; kill < kills; ++kill) {
    // Some die while they start, the first of them perhaps while it makes the store.
    const size_t wanted = provider.count() + (kill % 5 == 0 ? 0 : random() % 40);
    slow_from = wanted + in_flight;
    Child child(binary(), launch);
    child.wait_until("more requests", [&] { return provider.count() >= wanted; });
    std::this_thread::sleep_for(
        std::chrono::microseconds(random() % (kill % 5 == 0 ? 30'000 : 2000)));
    child.signal(SIGKILL);
    ASSERT_EQ(child.wait(), 128 + SIGKILL) << child.err;
    ASSERT_FALSE(files().contains("out.csv"));
  }

  slow_from = SIZE_MAX;
  EXPECT_EQ(run(launch).status, 0);
  EXPECT_TRUE(contents("out.csv") == whole);
  const size_t paid_twice = provider.count() - 2 * size_t{rows};
  std::cout << "paid twice: " << paid_twice << '\n';
  // Each run also asks one stored request again, to learn who answers.
  EXPECT_LE(paid_twice, (kills + 1) * (in_flight + 1));
  EXPECT_THAT(files(), ElementsAre("in.csv", "out.csv"));
}

TEST_F(SignalJobs, EachSignalGivesTheReceiptAndLeavesOnlyTheAnswers) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Provider provider(delivered(Delivery::held, "odds=5"));
    Child child(binary(), job(200, provider.env({{"JEV_CONCURRENCY", "8"}}), to_sheet()));
    child.wait_until("held requests", [&] { return provider.count() == 48; });
    child.signal(signal);
    EXPECT_EQ(child.wait(), 128 + signal);
    EXPECT_THAT(child.err, HasSubstr("receipt: 48 requests"));
    EXPECT_THAT(files(), ElementsAre("in.csv", "out.csv.answers"));
  }
}

TEST_F(SignalJobs, AStalledReaderDoesNotKeepBackTheReceipt) {
  Provider provider;
  Child child(binary(), job(5000, provider.env()));
  child.set_reading(false);
  for (size_t before = 0; before == 0 || before != provider.count(); child.idle(300ms)) {
    before = provider.count();
  }
  child.signal(SIGTERM);
  EXPECT_EQ(child.wait(), 128 + SIGTERM);
  expect_true_receipt(child.err, provider);
}

using RlimitJobs = Jobs;

TEST_F(RlimitJobs, AFullDiskGivesTheReceiptAndNoSheet) {
  Provider provider;
  Launch launch = job(3000, provider.env(), to_sheet());
  launch.before_exec = [] {
    const rlimit limit{40'000, 40'000};
    setrlimit(RLIMIT_FSIZE, &limit);
  };
  const Outcome outcome = run(launch);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("answers are not being kept"));
  expect_true_receipt(outcome.err, provider);
  EXPECT_FALSE(files().contains("out.csv"));
}

using CommandJobs = Jobs;

TEST_F(CommandJobs, AClosedPipeGivesTheReceipt) {
  Provider provider;
  Child child(binary(), job(5000, provider.env()));
  child.wait_until("a line", [&] { return !child.out.empty(); });
  child.close_output();
  EXPECT_EQ(child.wait(), 2);
  expect_true_receipt(child.err, provider);
}

TEST_F(CommandJobs, ASecondRunRetriesOnlyWhatFailed) {
  std::atomic<bool> is_mended = false;
  Provider provider([&](const Request& request) {
    return !is_mended && request.body.contains("odds=17") ? Reply{.status = 422} : judged(request);
  });
  EXPECT_EQ(run(job(50, provider.env(), to_sheet())).status, 2);
  is_mended = true;
  std::vector<std::string> estimating = to_sheet();
  estimating.insert(estimating.end(), {"--estimate", "--json"});
  // The failed row, and one to learn who answers now.
  EXPECT_EQ(Json::parse(run(job(50, provider.env(), estimating)).out)["requests"], 2);

  EXPECT_EQ(run(job(50, provider.env(), to_sheet())).status, 0);
  EXPECT_EQ(provider.count(), 52);
  EXPECT_THAT(files(), ElementsAre("in.csv", "out.csv"));
}

TEST_F(CommandJobs, SeveralProcessesMakeAndShareOneStore) {
  Provider provider;
  // The provider has a thread for each connection, and only so many.
  const Env env =
      provider.env({{"JEV_STORE", native(folder / "answers.db")}, {"JEV_CONCURRENCY", "6"}});
  const auto ask = [&](const std::string& name) {
    std::string lines;
    for (int line = 0; line < 100; ++line) {
      lines += name + " " + std::to_string(line) + "\n";
    }
    const Outcome outcome =
        run({.args = {"ask", "--question", "Is it?", "--items", "-"}, .env = env}, lines);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
  };
  Trials trials;
  for (const std::string name : {"ash", "birch", "cedar", "elm", "fir", "oak"}) {
    trials[name] = [&ask, name] { ask(name); };
  }
  side_by_side(trials);
  side_by_side(trials);
  EXPECT_EQ(provider.count(), 600 + trials.size());
  EXPECT_THAT(contents("answers.db"),
              Not(AnyOf(HasSubstr("birch"), HasSubstr("Is it"), HasSubstr(typesafe_key()))));
}

// The fixture was written by the first release that had a store. It must never be made again.
TEST_F(CommandJobs, AStoreOfVersionOneStillReplays) {
  std::filesystem::copy(JEVCORE_SOURCE_DIR "/tests/store/version-1.db", folder / "answers.db");
  const std::string questions = R"({
      "urgent": {"type": "noul", "instructions": "Is it urgent?"},
      "team": {"type": "choice", "instructions": "Which team?", "criteria": {"tech": "Bugs", "billing": "Money"}},
      "anger": {"type": "score", "instructions": "How angry?", "criteria": ["calm", "cross", "furious"]}})";
  const Outcome outcome = run({.args = {"ask", "--replay", "--questions",
                                        native(folder.write("q.json", questions)), "--items", "-"},
                               .env = {{"JEV_PROVIDER", "live"},
                                       {"TYPESAFE_BASE_URL", "http://127.0.0.1:18414"},
                                       {"JEV_STORE", native(folder / "answers.db")}}},
                              "I was charged twice.\nThis one was too long.\n");

  const auto lines = lines_of(outcome.out);
  ASSERT_EQ(lines.size(), 2) << outcome.err;
  Json answers = Json::parse(lines[0])["answers"];
  EXPECT_EQ(answers["urgent"]["noul"], 0.91);
  EXPECT_EQ(answers["team"]["choice"], "billing");
  EXPECT_EQ(answers["team"]["probabilities"], (Json{{"tech", 0.1}, {"billing", 0.9}}));
  EXPECT_EQ(answers["anger"]["score"], 1.2);
  EXPECT_THAT(lines[1], HasSubstr("too long for the model"));
  EXPECT_THAT(outcome.err, HasSubstr("fixture-model"));
}

TEST_F(CommandJobs, AnEstimateNamesAPriceOnlyWhereOneIsKnown) {
  const auto estimate = [&](const std::string& route) {
    return Json::parse(run(job(600, {{"JEV_PROVIDER", route}}, {"--estimate", "--json"})).out);
  };
  Json live = estimate("live");
  EXPECT_EQ(live["requests"], 600);
  EXPECT_EQ(live["seconds"], 30);
  EXPECT_NEAR(live["costUsd"].get<double>(), live["inputTokens"].get<double>() * 0.042e-6, 1e-6);
  EXPECT_THAT(live["assumptions"].get<std::string>(), AllOf(HasSubstr("0.042"), HasSubstr("1200")));
  EXPECT_FALSE(estimate("local").contains("costUsd"));
}

TEST_F(CommandJobs, AnEnvFilesKeyIsNotPrintedWhereverItIsTyped) {
  const std::string file = native(folder.write("jev.env", "TYPESAFE_API_KEY=" + typesafe_key()));
  const std::vector<std::vector<std::string>> commands{
      {"check", "--env-file", file, "--claim", "c", "--evidence", typesafe_key()},
      {"rank", "--env-file=" + file, "--query", "q", typesafe_key()},
      {"check", "--env-file", file, "--claim", "c", "--evidence", "-", "--" + typesafe_key()}};
  for (const auto& args : commands) {
    const Outcome outcome = run({.args = args});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(typesafe_key())));
  }
}

// Each waits past the ten seconds that an attempt gets.
TEST_F(CommandJobs, AStalledOutputDiscardsNoReply) {
  const auto command = [&] {
    Provider provider;
    Child child(binary(), job(1500, provider.env({{"JEV_TIMEOUT_MS", "5000"}})));
    child.set_reading(false);
    child.idle(13s);
    child.set_reading(true);
    EXPECT_EQ(child.wait(), 0) << child.err;
    EXPECT_EQ(provider.count(), 1500);
  };
  const auto server = [] {
    Provider provider(delivered(Delivery::held));
    Host host(provider.env({{"JEV_TIMEOUT_MS", "5000"}}));
    const int call = host.start("jev_ask", ask_about("text"));
    host.process.wait_until("the request", [&] { return provider.count() == 1; });
    host.process.set_reading(false);
    for (int list = 0; list < 100; ++list) {
      host.request("tools/list");
    }
    host.process.idle(1s);
    provider.release();
    host.process.idle(11s);
    host.process.set_reading(true);
    EXPECT_EQ(host.result(call)["egress"]["requests"], 1);
  };
  side_by_side({{"command", command}, {"server", server}});
}

}  // namespace
}  // namespace blackbox
