// The input is read as the arguments of each tool.

#include "base/text.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "provider/mock_provider.hpp"
#include "tools/tool.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace jevcore::fuzz {
namespace {

/// The lowest that can be set, so that short inputs are split.
constexpr std::size_t lowest_cap = 2000;

/// It has no file roots, so no argument can name a file.
settings::Config tight_config(bool is_local) {
  settings::Config config;
  config.rules = {.limits = {.overrides = {lowest_cap, lowest_cap}, .requests_per_call = 24},
                  .text_only = is_local,
                  .doubts_model = is_local,
                  .wording = is_local ? judge::Wording::plain : judge::Wording::full,
                  .known_keys = {std::string(configured_key)}};
  return config;
}

void require_fit_to_send(const std::string& json) {
  require_fit_to_show(json);
  require(count_characters(json) <= lowest_cap, "no request is over its cap");
  require(parse_json(json).has_value(), "a request is JSON, without a repeated key");
}

/// The request's content decides its fate, so that it is the same in any order.
void settle_task(judge::Plan& plan, std::size_t task) {
  const auto request = plan.request(task);
  require(request.has_value(), "a planned request can be made");
  require_fit_to_send(request->state().json());
  require_fit_to_send(request->questions().json());
  const std::size_t fate = Dice(request->state().json() + request->questions().json()).below(8);
  if (fate > 2) {
    provider::MockProvider mock;
    mock.start(1, *request);
    require(plan.accept(task, mock.collect().front().reply.value()),
            "the mock's answers are sound");
  } else if (fate == 0 || !plan.halve(task, provider::Failure::Kind::too_long)) {
    plan.give_up(task, fmt::format("failure {}", fate));
  }
}

Json run_call(const tools::PlannedCall& call, bool newest_first) {
  std::deque<std::size_t> open;
  for (std::size_t known = 0;;) {
    if (open.empty() && known == call.plan->size()) {
      call.plan->extend();
    }
    while (known < call.plan->size()) {
      open.insert(newest_first ? open.begin() : open.end(), known++);
    }
    if (open.empty()) {
      return call.encode({});
    }
    settle_task(*call.plan, open.front());
    open.pop_front();
  }
}

void require_each_candidate_once(const Json& result) {
  std::set<std::size_t> indexes;
  std::set<std::size_t> hits;
  double previous = 1;
  for (const Json& entry : result.at("ranking")) {
    require(indexes.insert(entry.at("index").get<std::size_t>()).second, "none is ranked twice");
    const auto relevance = entry.at("relevance").get<double>();
    require(relevance >= 0 && relevance <= previous, "relevance falls from at most 1 to 0");
    previous = relevance;
    if (relevance >= 0.5) {
      hits.insert(entry.at("index").get<std::size_t>());
    }
  }
  std::size_t failed = 0;
  for (const Json& group : result.value("failed", Json::array())) {
    failed += group.at("count").get<std::size_t>();
    for (const Json& index : group.at("indexes")) {
      require(indexes.insert(index.get<std::size_t>()).second ||
                  hits.contains(index.get<std::size_t>()),
              "only a hit is both ranked and failed");
    }
  }
  require(failed == result.value("incomplete", std::size_t{0}), "every failure is counted");
  require(std::max(failed, indexes.size()) <= result.at("total"), "none is made up");
}

void require_nothing_lost(std::string_view tool, const Json& given, const Json& result) {
  const auto has_row_for_each = [&](std::string_view name) {
    const Json* list = member(given, name);
    return list == nullptr || !list->is_array() || list->empty() ||
           list->size() == result.at("results").size();
  };
  if (tool == "jev_rank") {
    require_each_candidate_once(result);
    return;
  }
  // Only a ranking and a row's id give the caller's own text back.
  if (member(given, "id") == nullptr) {
    require_fit_to_show(dump(result));
  }
  require(has_row_for_each("claims"), "each claim has a verdict");
  require(member(given, "where") != nullptr || has_row_for_each("items"), "each item has a row");
}

void check_tool(std::string_view tool, const Json& given, const settings::Config& config) {
  const auto decoded = tools::decode_call(tool, given, config);
  if (!decoded) {
    require_fit_to_quote(decoded.error().message);
    return;
  }
  require(!decoded->reads_files, "without roots, no argument names a file");
  const auto call = decoded->plan(config, false);
  if (!call) {
    require_fit_to_show(call.error().message);
    return;
  }
  require(call->plan->size() <= config.rules.limits.requests_per_call,
          "a plan is within the request limit");
  const bool has_order = call->plan->size() > 1;
  const Json result = run_call(*call, false);
  require_nothing_lost(tool, given, result);
  if (has_order) {
    const auto again = tools::decode_call(tool, given, config).value().plan(config, false);
    require(result == run_call(again.value(), true),
            "the order of replies does not change the result");
  }
}

}  // namespace

void fuzz_arguments(std::string_view input) {
  const auto given = parse_json(input);
  if (!given) {
    return;
  }
  const settings::Config config = tight_config(Dice(input).below(2) == 0);
  for (const tools::Tool& tool : tools::all_tools) {
    check_tool(tool.name, *given, config);
  }
}

}  // namespace jevcore::fuzz
