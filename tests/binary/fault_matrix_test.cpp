// Every provider fault, crossed with everything that a host can do meanwhile.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/side_by_side.hpp"

namespace blackbox {
namespace {

// Where a fault has a body, it quotes secrets back, as a careless server would.
std::map<std::string, Reply> faulty_replies() {
  const std::string echo = typesafe_key() + " " + github_token();
  const Json wrong_types{{"model", echo},
                         {"usage", {{"input_tokens", echo}}},
                         {"answers", {{"q", {{"type", echo}, {"noul", echo}}}, {echo, 1}}}};
  return {
      {"Reset", {.delivery = Delivery::reset}},
      {"Stall", {.delivery = Delivery::held}},
      {"Trickle", {.delivery = Delivery::trickle}},
      {"CutBody", {.body = echo + prose(10), .delivery = Delivery::cut}},
      {"OversizedBody", {.delivery = Delivery::flood}},
      {"Html", {.status = 502, .body = "<html>" + echo + "</html>", .content_type = "text/html"}},
      {"WrongTypes", {.body = wrong_types.dump()}},
      {"RateLimitStorm",
       {.status = 429,
        .body = Json{{"detail", echo}}.dump(),
        .headers = {{"retry-after-ms", "20"}}}}};
}

// One session with a call of each tool in trouble.
class Cell {
public:
  Cell(const Reply& fault, const std::string& log_level)
      : provider_(
            [this, fault](const Request& request) { return healed_ ? judged(request) : fault; }),
        host_(provider_.env({{"JEV_LOG_LEVEL", log_level}, {"JEV_TIMEOUT_MS", "900"}})) {
    host_.ping();
    const std::string text = "odds=95 " + github_token() + " " + typesafe_key();
    calls_ = {host_.start("jev_ask", ask_about(text)), host_.start("jev_rank", rank_apart(2, text)),
              host_.start("jev_check", {{"claim", "It rained."}, {"evidence", text}})};
    // On a slow enough machine the deadline comes first.
    host_.process.wait_until(
        "a request", [&] { return provider_.count() > 0 || host_.answered(calls_.back()); });
  }

  void cancel() {
    for (const int call : calls_) {
      host_.cancel(call);
    }
    host_.ping();
    const size_t said = host_.messages().size();
    host_.process.idle(200ms);
    const size_t sent = provider_.count();
    host_.process.idle(600ms);  // Past the first backoff.
    EXPECT_EQ(host_.finish(), 0);
    EXPECT_EQ(host_.messages().size(), said);
    EXPECT_EQ(provider_.count(), sent);
  }

  void end_input() {
    EXPECT_EQ(host_.finish(), 0);
    expect_no_judgment();
  }

  void close_output() {
    host_.process.close_output();
    host_.request("ping");
    EXPECT_EQ(host_.process.wait(), 0);
  }

  void stop_reading() {
    host_.process.set_reading(false);
    int last_list = 0;
    for (int list = 0; list < 40; ++list) {
      last_list = host_.request("tools/list");
    }
    host_.process.idle(1000ms);  // Past the deadline.
    host_.process.set_reading(true);
    end_input();
    EXPECT_EQ(host_.messages().size(), last_list);
  }

  void carry_on() {
    expect_no_judgment();
    healed_ = true;
    // The pause after a 429 may outlast a call's deadline.
    host_.process.wait_until("the session to recover", [&] {
      Json reply = host_.reply(host_.start("jev_ask", ask_about("odds=93")));
      host_.process.idle(20ms);
      return reply["result"]["structuredContent"]["answers"]["q"]["noul"] == 0.93;
    });
    EXPECT_EQ(host_.finish(), 0);
  }

  void expect_no_secret() const {
    EXPECT_THAT(host_.process.out + host_.process.err + provider_.received(),
                Not(AnyOf(HasSubstr(github_token()), HasSubstr(typesafe_key()))));
  }

  long peak_kib() { return host_.process.peak_kib(); }

private:
  // No sound answer came, so each call fails or owns up to being incomplete.
  void expect_no_judgment() {
    for (const int call : calls_) {
      Json result = host_.reply(call).at("result");
      EXPECT_TRUE(result.value("isError", false) || result["structuredContent"]["incomplete"] > 0)
          << result;
    }
  }

  std::atomic<bool> healed_ = false;
  Provider provider_;
  Host host_;

  std::vector<int> calls_;
};

using Disturbance = void (Cell::*)();

Trials every_fault(Disturbance disturb, const std::string& log_level, bool measured) {
  Trials trials;
  const std::string at_level = " at " + log_level;
  for (const auto& fault : faulty_replies()) {
    trials[fault.first + at_level] = [=] {
      Cell cell(fault.second, log_level);
      (cell.*disturb)();
      cell.expect_no_secret();
      if (measured) {
        // Four requests at once, each with a growing buffer for up to 8 MiB.
        EXPECT_THAT(cell.peak_kib(), AllOf(testing::Gt(0), testing::Lt(96 << 10)));
      }
    };
  }
  return trials;
}

// The parameter says whether memory is measured, which a sanitizer or an emulator would distort.
class FaultMatrix : public testing::TestWithParam<bool> {
protected:
  static void cross_with(Disturbance disturb) {
    side_by_side(every_fault(disturb, "debug", GetParam()));
  }
};

TEST_P(FaultMatrix, Cancellation) {
  cross_with(&Cell::cancel);
}

TEST_P(FaultMatrix, EndOfInput) {
  cross_with(&Cell::end_input);
}

TEST_P(FaultMatrix, ClosedOutput) {
  cross_with(&Cell::close_output);
}

TEST_P(FaultMatrix, HostStopsReading) {
  cross_with(&Cell::stop_reading);
}

INSTANTIATE_TEST_SUITE_P(Provider, FaultMatrix, testing::Values(false));
INSTANTIATE_TEST_SUITE_P(Proc, FaultMatrix, testing::Values(true));

TEST(ProviderFaults, TheSessionRecoversAndNoLogLevelLeaks) {
  Trials trials;
  for (const char* log_level : {"silent", "warn", "info", "debug"}) {
    trials.merge(every_fault(&Cell::carry_on, log_level, false));
  }
  side_by_side(trials);
}

}  // namespace
}  // namespace blackbox
