// Every provider fault, crossed with everything that a host can do meanwhile.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/side_by_side.hpp"

namespace blackbox {
namespace {

// Where a fault has a body, it quotes secrets back, as a careless server would.
Reply faulty_reply(const std::string& fault, const Request& request) {
  const std::string echo = request.authorization + " " + typesafe_key() + " " + github_token();
  const Json wrong_types{{"model", echo},
                         {"usage", {{"input_tokens", echo}}},
                         {"answers", {{"q", {{"type", echo}, {"noul", echo}}}, {echo, 1}}}};
  const std::map<std::string, Reply> replies{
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
  return replies.at(fault);
}

// One session with a call of each tool in trouble.
class Cell {
public:
  Cell(const std::string& fault, const std::string& log_level, bool measured)
      : provider_([this, fault](const Request& request) {
          return healed_ ? judged(request) : faulty_reply(fault, request);
        }),
        host_(provider_.env({{"JEV_LOG_LEVEL", log_level}, {"JEV_TIMEOUT_MS", "900"}})),
        measured_(measured) {
    host_.ping();
    const std::string text = "odds=95 " + github_token() + " " + typesafe_key();
    calls_ = {host_.start("jev_ask", ask_about(text)), host_.start("jev_rank", rank_apart(2, text)),
              host_.start("jev_check", {{"claim", "It rained."}, {"evidence", text}})};
    host_.process.wait_until("a request", [&] { return provider_.count() > 0; });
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

  void expect_contained() {
    EXPECT_THAT(host_.process.out + host_.process.err + provider_.received(),
                Not(AnyOf(HasSubstr(github_token()), HasSubstr(typesafe_key()))));
    if (measured_) {
      // Four requests at once, each with a growing buffer for up to 8 MiB.
      EXPECT_THAT(host_.process.peak_kib(), AllOf(testing::Gt(0), testing::Lt(96 << 10)));
    }
  }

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
  bool measured_;
  std::vector<int> calls_;
};

class FaultMatrix : public testing::TestWithParam<std::tuple<std::string, bool>> {
protected:
  void add(const std::string& name, void (Cell::*disturb)(), const std::string& log_level) {
    trials[name + " at " + log_level] = [disturb, log_level, param = GetParam()] {
      Cell cell(std::get<0>(param), log_level, std::get<1>(param));
      (cell.*disturb)();
      cell.expect_contained();
    };
  }

  Trials trials;
};

TEST_P(FaultMatrix, EveryCallEndsOnceAndNothingLeaks) {
  add("cancellation", &Cell::cancel, "debug");
  add("end of input", &Cell::end_input, "debug");
  add("closed output", &Cell::close_output, "debug");
  add("host stops reading", &Cell::stop_reading, "debug");
  for (const char* log_level : {"silent", "warn", "info", "debug"}) {
    add("undisturbed", &Cell::carry_on, log_level);
  }
  side_by_side(trials);
}

auto every_fault(bool measured) {
  return testing::Combine(testing::Values("Reset", "Stall", "Trickle", "CutBody", "OversizedBody",
                                          "Html", "WrongTypes", "RateLimitStorm"),
                          testing::Values(measured));
}

std::string fault_name(const testing::TestParamInfo<FaultMatrix::ParamType>& info) {
  return std::get<0>(info.param);
}

// Under a sanitizer or an emulator, memory figures say nothing about the program.
INSTANTIATE_TEST_SUITE_P(Provider, FaultMatrix, every_fault(false), fault_name);
INSTANTIATE_TEST_SUITE_P(Proc, FaultMatrix, every_fault(true), fault_name);

}  // namespace
}  // namespace blackbox
