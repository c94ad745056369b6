// How the server ends. The provider never answers here, so a server that waited for its calls
// would be seen trying again.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <csignal>

namespace blackbox {
namespace {

class Stopping : public testing::Test {
protected:
  void open_calls(size_t calls) {
    for (size_t call = 0; call < calls; ++call) {
      host.start("jev_ask", ask_about("call " + std::to_string(call)));
    }
    in_flight = std::min<size_t>(calls, 8);
    host.process.wait_until("the requests", [&] { return provider.count() == in_flight; });
  }

  void fill_the_output_pipe() {
    host.process.set_reading(false);
    for (int list = 0; list < 100; ++list) {
      host.request("tools/list");
    }
    host.process.idle(200ms);
  }

  void expect_stop(const testing::Matcher<int>& status) {
    EXPECT_THAT(host.process.wait(), status) << host.process.err;
    EXPECT_EQ(provider.count(), in_flight);
  }

  size_t in_flight = 0;
  Provider provider{delivered(Delivery::held)};
  Host host{provider.env()};
};

using StdioStopping = Stopping;

TEST_F(StdioStopping, CallsInFlightFinishAfterTheEndOfInput) {
  open_calls(20);
  host.process.end_input();
  host.process.idle(200ms);
  EXPECT_TRUE(host.process.running());

  provider.release();
  EXPECT_EQ(host.process.wait(), 0);
  for (int id = 1; id <= 20; ++id) {
    EXPECT_EQ(host.result(id)["answers"]["q"]["status"], "decided");
  }
}

TEST_F(StdioStopping, AnOpenSubscriptionDoesNotOutliveTheInput) {
  host.request("subscriptions/listen",
               {{"notifications", {{"toolsListChanged", true}}},
                {"_meta",
                 {{"io.modelcontextprotocol/protocolVersion", "2026-07-28"},
                  {"io.modelcontextprotocol/clientCapabilities", Json::object()}}}});
  EXPECT_EQ(host.finish(), 0);
  EXPECT_THAT(host.process.out, HasSubstr("acknowledged"));
}

TEST_F(StdioStopping, AWriteToAClosedOutputEndsIt) {
  open_calls(3);
  host.process.close_output();
  host.request("ping");
  expect_stop(0);
}

TEST_F(StdioStopping, AClosedOutputEndsABlockedWrite) {
  open_calls(3);
  fill_the_output_pipe();
  host.process.close_output();
  expect_stop(0);
}

// Without a write to fail, it takes poll to notice that the reader has gone.
using PosixStopping = Stopping;

TEST_F(PosixStopping, AClosedOutputEndsAnIdleServer) {
  host.ping();
  host.process.close_output();
  expect_stop(0);
}

TEST_F(PosixStopping, AClosedOutputEndsItWhileInputIsHeldBack) {
  open_calls(7000);
  host.process.idle(300ms);
  host.process.close_output();
  expect_stop(0);
}

TEST_F(PosixStopping, AHostThatDiesLeavesNoOrphan) {
  open_calls(3);
  host.process.end_input();
  host.process.idle(100ms);
  host.process.close_output();
  expect_stop(0);
}

class SignalStopping : public Stopping, public testing::WithParamInterface<int> {
protected:
  void expect_stop_on_signal() {
    host.process.signal(GetParam());
    expect_stop(AnyOf(0, 128 + GetParam()));
  }
};

TEST_P(SignalStopping, WhenIdle) {
  host.ping();
  expect_stop_on_signal();
}

TEST_P(SignalStopping, WithCallsInFlight) {
  open_calls(20);
  expect_stop_on_signal();
  EXPECT_EQ(host.process.out, "");
}

TEST_P(SignalStopping, WhileBlockedOnItsOutput) {
  open_calls(3);
  fill_the_output_pipe();
  expect_stop_on_signal();
}

INSTANTIATE_TEST_SUITE_P(Signal, SignalStopping, testing::Values(SIGTERM, SIGINT),
                         [](const auto& signal) { return sigabbrev_np(signal.param); });

using ProcWaiting = Stopping;

TEST_F(ProcWaiting, TheServerSleepsBeforeAndAfterItsInputEnds) {
  const auto expect_sleep = [&] {
    host.process.idle(20ms);
    host.process.wait_until("it to sleep", [&] { return host.process.is_asleep(); });
    EXPECT_EQ(provider.count(), in_flight);
  };
  host.ping();
  expect_sleep();
  open_calls(2);
  expect_sleep();
  host.process.end_input();
  expect_sleep();
  provider.release();
}

}  // namespace
}  // namespace blackbox
