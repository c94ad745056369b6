// What scanning costs beside parsing, and how its time grows on hostile input.

#include "secrets/decision/secrecy.hpp"
#include "secrets/hostile.hpp"
#include "secrets/recipe.hpp"
#include "secrets/rules/table.hpp"
#include "secrets/search/search.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ctime>
#include <filesystem>
#include <fstream>

namespace jevcore::secrets {
namespace {

using nlohmann::json;

constexpr std::size_t state_bytes = 16'384;
constexpr std::size_t mebibyte = 1 << 20;

/// The least processor time of `runs`, in seconds.
template <class Work>
double seconds(int runs, Work work) {
  double least = HUGE_VAL;
  for (int run = 0; run < runs; ++run) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

std::size_t count_hits(std::string_view text, MatchMode mode = MatchMode::jit) {
  const auto hits = scan_with(text, mode);
  if (!hits) {
    throw std::runtime_error("The matcher failed.");
  }
  return hits->size();
}

/// Visits a state as redaction does: each key as a name and as text, and each string.
std::size_t scan_state(const json& value) {
  std::size_t found = 0;
  if (value.is_string()) {
    found += count_hits(value.get_ref<const std::string&>());
  }
  for (auto item = value.begin(); value.is_structured() && item != value.end(); ++item) {
    if (value.is_object()) {
      found += count_hits(item.key()) + (is_secret_name(item.key()) ? 1 : 0);
    }
    found += scan_state(*item);
  }
  return found;
}

/// The files under `folder`, cut at lines into states of one string.
std::vector<json> file_states(const char* folder) {
  std::vector<json> states;
  std::string text;

  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    // The scanner's own sources are made of triggers.
    if (!entry.is_regular_file() || entry.path().string().contains("src/secrets/")) {
      continue;
    }
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      text += line + '\n';
      if (text.size() >= state_bytes) {
        states.push_back({{"text", std::exchange(text, {})}});
      }
    }
  }
  return states;
}

std::vector<json> ticket_states(const std::vector<std::string_view>& sentences) {
  std::mt19937 random(1);
  std::vector<json> states(32, json::array());
  for (json& state : states) {
    while (state.dump().size() < state_bytes) {
      std::string body;
      for (int count = 0; count < 5; ++count) {
        body += expand(sentences[random() % sentences.size()], random).text;
      }
      state.push_back(
          {{"id", expand("T-{d5}", random).text}, {"priority", "normal"}, {"body", body}});
    }
  }
  return states;
}

bool compare_with_parsing(std::string_view name, const std::vector<json>& states) {
  std::vector<std::string> dumps;
  double bytes = 0;
  for (const json& state : states) {
    bytes += static_cast<double>(dumps.emplace_back(state.dump()).size());
  }
  const double parsing = seconds(200, [&] {
    for (const std::string& dump : dumps) {
      std::ignore = json::parse(dump);
    }
  });
  const double scanning = seconds(200, [&] { std::ranges::for_each(states, scan_state); });
  fmt::print("{:16} {:3} states  parse {:4.0f} MB/s  scan {:4.0f} MB/s  scan/parse {:.2f}\n", name,
             states.size(), bytes / parsing / 1e6, bytes / scanning / 1e6, scanning / parsing);
  return scanning < 1.5 * parsing;
}

bool compare_ordinary_states() {
  const std::vector<std::string_view> english{
      "I was charged twice for order {d8} and would like a refund. ",
      "Since the last update the export button does nothing in Firefox. ",
      "I forgot my password and the reset link has expired. ",
      "The page at https://shop.example/orders/{d6} shows an empty list. ",
      "Could you move our renewal to the first of next month? ",
      "Our whole team has been waiting since Monday, so please treat this as urgent. ",
      "The error message mentions request {G}. ",
      "Thanks for the quick answer last time, it helped a lot. "};
  const std::vector<std::string_view> chinese{
      "订单 {d8} 被重复扣款，请尽快退款。",         "更新之后导出按钮没有任何反应。",
      "我忘记了密码，重置链接也已经过期。",         "请把续费日期改到下个月一号。",
      "我们整个团队从周一等到现在，麻烦优先处理。", "谢谢上次的及时回复，帮了大忙。"};
  bool met = compare_with_parsing("prose", file_states("/usr/share/common-licenses"));
  met &= compare_with_parsing("code", file_states(JEVCORE_SOURCE_DIR "/src"));
  met &= compare_with_parsing("tickets", ticket_states(english));
  met &= compare_with_parsing("Chinese tickets", ticket_states(chinese));
  return met;
}

struct Worst {
  double value = 0;
  std::string unit;

  void offer(double other, const std::string& other_unit) {
    if (other > value) {
      *this = {other, other_unit};
    }
  }
};

/// Eight times the input takes eight times as long if time is linear, and 64 if it is quadratic.
bool check_growth(MatchMode mode) {
  constexpr std::size_t small = 16'384;
  const auto units = hostile_units();
  Worst growth;
  Worst time;
  for (const std::string& unit : units) {
    const std::string text = repeated(unit, 8 * small);
    const auto time_of = [&](std::size_t size, int runs) {
      return seconds(runs, [&] { count_hits(std::string_view(text).substr(0, size), mode); });
    };
    const double whole = time_of(8 * small, 1);
    time.offer(whole, unit);
    // One run is noisy, so a new worst is measured again.
    if (whole / time_of(small, 1) > growth.value) {
      growth.offer(time_of(8 * small, 5) / time_of(small, 5), unit);
    }
  }
  const std::string largest = repeated(time.unit, 32 * mebibyte);
  fmt::print(
      "{}: {} hostile inputs\n  worst growth for 8 times the input: {:.1f}, on {}\n"
      "  slowest, at 32 MiB: {:.1f} s, on {}\n",
      mode == MatchMode::jit ? "With JIT" : "Without JIT", units.size(), growth.value,
      json(growth.unit).dump(), seconds(1, [&] { count_hits(largest, mode); }),
      json(time.unit).dump());
  return growth.value < 20;
}

/// PCRE2 gives up after ten million steps, which one backtracking repeat would take on these.
void check_long_tails(MatchMode mode) {
  std::mt19937 random(1);
  for (const char* unit : {".", "aB3"}) {
    const std::string tail = repeated(unit, 11 * mebibyte);
    for (const Rule& rule : rules) {
      if (!rule.pattern.empty()) {
        count_hits(expand(rule.hit, random).text + tail, mode);
      }
    }
  }
  fmt::print("  no pattern fails on a secret that runs on for 11 MiB\n");
}

void time_first_scan() {
  std::mt19937 random(1);
  const std::string command =
      expand("curl -H 'Authorization: Bearer ghp_{a36}' https://example.com", random).text;
  fmt::print("First scan in the process, of a command with a token: {:.0f} us\n",
             1e6 * seconds(1, [&] { count_hits(command); }));
}

}  // namespace
}  // namespace jevcore::secrets

int main() try {
  using namespace jevcore::secrets;

  time_first_scan();
  bool met = compare_ordinary_states();
  for (const MatchMode mode : {MatchMode::jit, MatchMode::interpreter}) {
    met &= check_growth(mode);
    check_long_tails(mode);
  }
  return met ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
