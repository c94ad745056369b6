// A long session of mixed calls and faults. JEVCORE_SOAK_CALLS=100000 runs the full form.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <array>
#include <deque>
#include <iostream>
#include <set>

namespace blackbox {
namespace {

constexpr int calls_in_flight = 256;

// About one request in a hundred meets a fault. A 429 pauses everything, so it is the rarest.
Reply mostly_sound(const Request& request) {
  if (request.number % 5000 == 700) {
    return {.status = 429, .body = "{}", .headers = {{"retry-after-ms", "20"}}};
  }
  if (request.number % 5000 == 900) {
    return {.delivery = Delivery::flood};
  }
  switch (request.number % 500) {
  case 50:
    return {.delivery = Delivery::reset};
  case 150:
    return {.body = prose(10), .delivery = Delivery::cut};
  case 250:
    return {.status = 502, .body = "<html>" + request.authorization, .content_type = "text/html"};
  case 350:
    return {.body = R"({"model":"jev-loopback","answers":{"q":{"type":"noul","noul":"yes"}}})"};
  case 450:
    return {.status = 400, .body = Json{{"detail", request.body}}.dump()};
  default:
    return delivered(Delivery::held, "stall")(request);
  }
}

// The id decides what a call is and what its answer must be, so a reply to the wrong call shows.
enum class Kind { ask, repeat, rank, check, malformed, list, cancelled };

Kind kind_of(int id) {
  constexpr std::array kinds{Kind::ask,    Kind::rank, Kind::ask,   Kind::check,     Kind::ask,
                             Kind::repeat, Kind::rank, Kind::check, Kind::malformed, Kind::list};
  return id % 101 == 0 ? Kind::cancelled : kinds.at(id % kinds.size());
}

int odds_of(int id) {
  return 10 + id % 89;
}

std::string soak_line(int id) {
  const std::string odds = "odds=" + std::to_string(odds_of(id));
  const std::string text = odds + " 第" + std::to_string(id) + "条 " + github_token();
  switch (kind_of(id)) {
  case Kind::ask:
    return call_line(id, "jev_ask", ask_about(text + repeated(" and so on", id % 500)));
  case Kind::repeat:
    return call_line(id, "jev_ask", ask_about(odds));
  case Kind::rank:
    // A ranking repeats the candidates as the caller wrote them, so the secret is in the query.
    return call_line(id, "jev_rank", {{"query", text}, {"candidates", {"one", odds, "two"}}});
  case Kind::check:
    return call_line(id, "jev_check", {{"claim", "It rained."}, {"evidence", text}});
  case Kind::malformed:
    return call_line(id, "jev_ask", {{"state", text}, {"questions", id}});
  case Kind::list:
    return request_line(id, id % 100 == 9 ? "tools/list" : "ping");
  case Kind::cancelled:
    return call_line(id, "jev_ask", ask_about("stall " + text));
  }
  std::unreachable();
}

// Not a Host, which keeps every message.
class Soak {
public:
  explicit Soak(const Env& env) : process(binary(), {.env = env}) {}

  // Returns when every call up to `last` is answered or cancelled.
  void run_until(int last) {
    while (sent_ < last || !open_.empty()) {
      for (; sent_ < last && open_.size() < calls_in_flight; ++sent_) {
        send(sent_ + 1);
      }
      cancel_stalled(sent_ == last ? 0 : 2);
      process.wait_until("a reply", [&] { return open_.empty() || process.out.contains('\n'); });
      take_output();
    }
  }

  Child process;
  int failed = 0;

private:
  void send(int id) {
    process.write(soak_line(id));
    if (kind_of(id) == Kind::cancelled) {
      stalled_.push_back(id);
    } else {
      open_.insert(id);
    }
  }

  void cancel_stalled(size_t leave) {
    for (; stalled_.size() > leave; stalled_.pop_front()) {
      process.write(cancel_line(stalled_.front()));
    }
  }

  void take_output() {
    const size_t whole = process.out.rfind('\n') + 1;
    const std::string output = process.out.substr(0, whole);
    process.out.erase(0, whole);
    for (const std::string& secret : {github_token(), typesafe_key()}) {
      EXPECT_FALSE(output.contains(secret) || process.err.contains(secret));
    }
    process.err.erase(0, process.err.rfind('\n') + 1);
    for (const std::string& line : lines_of(output)) {
      judge(Json::parse(line));
    }
  }

  void judge(Json reply) {
    const int id = reply.at("id");
    Json& result = reply.at("result");
    Json& content = result["structuredContent"];
    const Kind kind = kind_of(id);
    // A fault may end a stalled call before its cancellation does.
    ASSERT_TRUE(open_.erase(id) == 1 || kind == Kind::cancelled) << "a second reply to " << id;
    if (kind == Kind::malformed) {
      EXPECT_EQ(result["isError"], true);
    } else if (result["isError"] == true || content["incomplete"] > 0) {
      ++failed;
    } else if (kind == Kind::rank) {
      EXPECT_EQ(content["ranking"][0]["relevance"], odds_of(id) / 100.0) << id;
    } else if (kind == Kind::check) {
      EXPECT_EQ(content["probabilities"]["supports"], odds_of(id) / 100.0) << id;
    } else if (kind != Kind::list) {
      EXPECT_EQ(content["answers"]["q"]["noul"], odds_of(id) / 100.0) << id;
    }
  }

  int sent_ = 0;
  std::set<int> open_;
  std::deque<int> stalled_;
};

TEST(ProcSoak, NoCallIsLostAndNothingGrows) {
  const char* setting = secure_getenv("JEVCORE_SOAK_CALLS");
  const int calls = setting == nullptr ? 4000 : std::stoi(setting);
  constexpr int rounds = 5;
  constexpr int warm_up_rounds = 2;
  const auto start = Clock::now();

  Provider provider(mostly_sound);
  // Left to itself the pool widens and narrows, by more than a leak would add.
  Soak soak(provider.env({{"JEV_LOG_LEVEL", "info"}, {"JEV_CONCURRENCY", "8"}}));
  std::vector<long> resident;
  std::vector<long> descriptors;
  for (int round = 1; round <= rounds; ++round) {
    soak.run_until(calls * round / rounds);
    resident.push_back(soak.process.resident_kib());
    descriptors.push_back(soak.process.descriptors());
  }
  soak.process.end_input();
  EXPECT_EQ(soak.process.wait(), 0);

  std::cout << Json{{"calls", calls},
                    {"failed", soak.failed},
                    {"requests", provider.count()},
                    {"seconds", (Clock::now() - start) / 1s},
                    {"residentKib", resident},
                    {"peakKib", soak.process.peak_kib()},
                    {"descriptors", descriptors}}
            << '\n';
  EXPECT_THAT(soak.failed, AllOf(testing::Gt(0), testing::Lt(calls / 100)));
  // Up to eight connections come and go.
  EXPECT_LE(descriptors.back(), descriptors[warm_up_rounds - 1] + 8);
  // In a short run the reply cache is still filling.
  const long room_kib = calls < 50'000 ? 8 << 10 : 2 << 10;
  EXPECT_LE(resident.back(), resident[warm_up_rounds - 1] + room_kib);
}

}  // namespace
}  // namespace blackbox
