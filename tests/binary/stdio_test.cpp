// The server on real pipes: framing, calls side by side, progress and cancellation.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

namespace blackbox {
namespace {

int start_with_progress(Host& host, const Json& arguments, const Json& token) {
  return host.request(
      "tools/call",
      {{"name", "jev_rank"}, {"arguments", arguments}, {"_meta", {{"progressToken", token}}}});
}

TEST(StdioFraming, EmptyInputEndsQuietly) {
  const Outcome outcome = run({});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
}

TEST(StdioFraming, InputMayBeAFileFromAnyEditor) {
  std::string last = call_line(3, "jev_ask", ask_about("text"));
  last.pop_back();
  std::string first = request_line(1, "ping");
  first.insert(first.size() - 1, "\r");
  Folder folder;
  Host host(Launch{.input_file = folder.write("input", "\xEF\xBB\xBF" + first + "\r\n\n" +
                                                           request_line(2, "ping") + last)});

  EXPECT_EQ(host.finish(), 0);
  EXPECT_EQ(host.messages().size(), 3);
  EXPECT_EQ(host.result(3)["provider"], "mock");
  EXPECT_THAT(host.process.out, Not(HasSubstr("\r")));
}

TEST(StdioFraming, AMessageMayArriveAByteAtATime) {
  Provider provider;
  Host host(provider.env());
  host.ping();
  for (const char byte : call_line(7, "jev_ask", ask_about("漢字 😀"))) {
    host.process.write({&byte, 1});
    host.process.idle(1ms);
  }
  host.result(7);
  EXPECT_EQ(provider.requests().at(0).state(), "漢字 😀");
}

TEST(StdioFraming, BytesThatAreNotTextCostOnlyTheirLine) {
  Host host;
  // 0x1a ends the input of a Windows program that reads in text mode.
  host.process.write(std::string("\x1a\xff\0 ", 4) + github_token() + "\n");
  host.ping();

  Json error = host.messages().at(0);
  EXPECT_EQ(error["error"]["code"], -32700);
  EXPECT_FALSE(error.contains("id"));
  EXPECT_THAT(host.process.out + host.process.err, Not(HasSubstr(github_token())));
}

TEST(StdioFraming, ALongReplyReachesASlowReaderWhole) {
  Host host;
  host.process.set_reading(false);
  Json arguments = ask_about(nullptr);
  arguments.erase("state");
  arguments["items"] = std::vector<std::string>(500, "text");
  const std::vector<int> calls{host.start("jev_ask", arguments), host.start("jev_ask", arguments),
                               host.start("jev_ask", arguments)};
  host.process.end_input();
  host.process.idle(300ms);
  host.process.set_reading(true);

  for (const int call : calls) {
    EXPECT_EQ(host.result(call)["results"].size(), 500);
  }
  EXPECT_GT(host.process.out.size(), 1 << 16) << "the replies never filled the pipe";
}

TEST(StdioFraming, NoFileIsReadUnaskedOrWritten) {
  Folder home;
  home.write(".env", "JEV_PROVIDER=nonsense\n");
  Host host(
      Launch{.env = {{"HOME", home.path()}, {"TMPDIR", home.path()}}, .directory = home.path()});
  EXPECT_EQ(host.result("jev_ask", ask_about("text"))["provider"], "mock");
  EXPECT_EQ(host.finish(), 0);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(home.path()), {}), 1);
}

TEST(StdioCalls, OthersAreServedWhileOneWaits) {
  Provider provider(delivered(Delivery::held, "slow"));
  Host host(provider.env());
  const int slow = host.start("jev_ask", ask_about("slow, odds=11"));

  EXPECT_EQ(host.result("jev_ask", ask_about("odds=92"))["answers"]["q"]["noul"], 0.92);
  EXPECT_EQ(host.reply(host.request("tools/list"))["result"]["tools"].size(), 3);
  host.ping();
  EXPECT_FALSE(host.answered(slow));

  provider.release();
  EXPECT_EQ(host.result(slow)["answers"]["q"]["noul"], 0.11);
}

TEST(StdioCalls, ASmallCallDoesNotWaitForALargeOne) {
  Provider provider(delivered(Delivery::held));
  Host host(provider.env({{"JEV_CONCURRENCY", "2"}}));
  const int large = host.start("jev_rank", rank_apart(100));
  host.process.wait_until("two requests", [&] { return provider.count() == 2; });
  const int small = host.start("jev_ask", ask_about("the small call"));
  host.ping();
  EXPECT_EQ(provider.count(), 2);

  provider.release();
  host.result(small);
  EXPECT_FALSE(host.answered(large) && host.messages().back().at("id") == small);
  EXPECT_EQ(host.result(large)["total"], 100);
}

TEST(StdioCalls, ABurstOfCallsIsAnsweredInFull) {
  Provider provider(delivered(Delivery::held));
  Host host(provider.env());
  constexpr int calls = 5000;  // More than the server takes in at once.
  for (int id = 1; id <= calls; ++id) {
    host.start("jev_ask", ask_about("odds=" + std::to_string(10 + id % 90)));
  }
  host.process.wait_until("a full window", [&] { return provider.count() == 8; });
  host.process.idle(200ms);
  provider.release();

  for (int id = 1; id <= calls; ++id) {
    ASSERT_EQ(host.result(id)["answers"]["q"]["noul"], (10 + id % 90) / 100.0) << id;
  }
}

TEST(StdioProgress, RisesStrictlyAndEndsBeforeTheResult) {
  Provider provider([](const Request& request) {
    std::this_thread::sleep_for(30ms);
    return judged(request);
  });
  Host host(provider.env({{"JEV_CONCURRENCY", "2"}}));
  const int call = start_with_progress(host, rank_apart(30), 0);
  EXPECT_EQ(host.finish(), 0);

  std::vector<Json> messages = host.messages();
  ASSERT_GE(messages.size(), 3);
  EXPECT_EQ(messages.back()["id"], call);
  messages.pop_back();
  Json previous = -1;
  for (Json& message : messages) {
    EXPECT_EQ(message["method"], "notifications/progress");
    EXPECT_EQ(message["params"]["progressToken"], 0);
    EXPECT_GT(message["params"]["progress"], previous);
    EXPECT_LE(message["params"]["progress"], message["params"]["total"]);
    previous = message["params"]["progress"];
  }
}

TEST(StdioProgress, NeedsAToken) {
  Provider provider;
  Host host(provider.env());
  host.result("jev_rank", rank_apart(30));
  EXPECT_EQ(host.messages().size(), 1);
}

TEST(StdioCancellation, ClosesTransfersAndSendsNothingMore) {
  Provider provider(delivered(Delivery::held, "slow"));
  Host host(provider.env());
  const int call = start_with_progress(host, rank_apart(50, "slow"), "token");
  host.process.wait_until("a full window", [&] { return provider.count() == 8; });
  host.ping();
  const size_t said = host.messages().size();

  host.cancel(call);
  host.process.wait_until("the transfers to close", [&] { return provider.abandoned() == 8; });
  host.result("jev_ask", ask_about("the slots are free again"));

  EXPECT_EQ(host.finish(), 0);
  EXPECT_EQ(provider.count(), 9);
  EXPECT_EQ(host.messages().size(), said + 1);
}

TEST(StdioCancellation, StopsARetryThatIsWaiting) {
  Provider provider(always({.status = 503, .headers = {{"Retry-After", "30"}}}));
  Host host(provider.env());
  const int call = host.start("jev_ask", ask_about("text"));
  host.process.wait_until("the request", [&] { return provider.count() == 1; });
  host.process.idle(100ms);
  host.cancel(call);

  EXPECT_EQ(host.finish(), 0);
  EXPECT_EQ(provider.count(), 1);
  EXPECT_THAT(host.messages(), IsEmpty());
}

TEST(StdioCancellation, OfOneTwinLeavesTheOther) {
  Provider provider(delivered(Delivery::held));
  Host host(provider.env());
  const int first = host.start("jev_ask", ask_about("odds=77"));
  const int second = host.start("jev_ask", ask_about("odds=77"));
  host.process.wait_until("a request", [&] { return provider.count() > 0; });
  host.cancel(first);
  host.cancel(999);
  host.ping();
  provider.release();

  EXPECT_EQ(host.result(second)["answers"]["q"]["noul"], 0.77);
  EXPECT_EQ(host.finish(), 0);
  EXPECT_FALSE(host.answered(first));
}

}  // namespace
}  // namespace blackbox
