#include "tools/tool_service.hpp"

#include "run/embedded.hpp"
#include "tools/tool.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace jevcore::tools {
namespace {

constexpr std::string_view instructions =
    "jev_ask puts "
    "yes/no, choice and score questions to one state or many items; jev_rank orders candidates by "
    "relevance; jev_check tests claims against evidence. Hand over the whole job in one call: long "
    "input is split, never cut. Act only on decided answers; undecided means that the input does "
    "not settle it. Not for prose, arithmetic or dates. skill://jevcore/SKILL.md teaches wording.";

/// Only Jev is known to be calibrated and quick.
std::string_view opening_for(const provider::Route& route) {
  if (route.is_mock()) {
    return "This server is on its offline mock: every answer is synthetic, and must not be acted "
           "on. ";
  }
  return route.is_jev ? "Typed judgments with calibrated probabilities, in a fraction of a second. "
                      : "Typed judgments with probabilities. ";
}

/// Redacting more could keep the loop from other calls for long enough to notice.
constexpr std::size_t largest_planned_inline = mebibyte;

/// Gives what `step` gives, or an error in place of its exception. One call that runs out of memory
/// must not end the others.
template <class Step>
std::invoke_result_t<Step> contained(Step step) {
  try {
    return step();
  } catch (const std::bad_alloc&) {
    return fail("the call needs more memory than there is; ask for less at once");
  } catch (const std::exception&) {
    return fail("the call met an internal fault");
  }
}

/// One tool call, from its arguments to its result. Only `stop` is shared with the planner.
struct RunningCall {
  std::function<void(Result<Json>)> finish;
  std::function<Json(const Receipt&)> encode;
  schedule::CallId id = 0;
  SearchQueue* searches = nullptr;
  std::atomic<bool> stop = false;

  void end(const schedule::CallEnd& ended) {
    stop = true;
    searches->remove(id);
    finish(ended.error ? fail("{}", *ended.error)
                       : contained([&] { return Result<Json>(encode(ended.receipt)); }));
  }

  void begin(Result<PlannedCall> job, schedule::Scheduler& scheduler) {
    if (stop) {
      return;
    }
    if (!job) {
      scheduler.cancel(id);
      searches->remove(id);
      finish(fail("{}", schedule::unsent(job.error())));
      return;
    }
    encode = std::move(job->encode);
    searches->note_held(id, job->held_bytes);
    scheduler.assign(id, std::move(job->plan));
  }
};

}  // namespace

mcp::Identity ToolService::identity() const {
  const provider::Route& route = engine_->config().endpoint.route;
  return {.name = "jevcore",
          .version = run::embedded::version(),
          .instructions = fmt::format("{}{}", opening_for(route), instructions),
          .resources = {{.uri = "skill://jevcore/SKILL.md",
                         .name = "jevcore",
                         .description = "When a typed judgment fits, and how to word one",
                         .mime_type = "text/markdown",
                         .text = run::embedded::skill()}}};
}

Json ToolService::tools() const {
  Json tools = parse_json(run::embedded::tools()).value();
  const Json shared = parse_json(run::embedded::result_fields()).value();
  const Json with_files = parse_json(run::embedded::file_arguments()).value();
  for (Json& tool : tools) {
    tool["inputSchema"]["properties"]["offset"] = {
        {"type", "integer"}, {"description", "A result's nextOffset, to get its next page."}};
    Json& output = tool["outputSchema"];
    output["properties"].update(shared.at("properties"));
    for (const Json& name : shared.at("required")) {
      output["required"].push_back(name);
    }
    if (!engine_->config().files.roots.empty()) {
      tool["inputSchema"].merge_patch(with_files.at(text_of(tool["name"])));
    }
    tool["annotations"]["openWorldHint"] = engine_->config().endpoint.reach() == egress::Reach::on;
  }
  return tools;
}

std::vector<std::string_view> ToolService::tool_names() const {
  std::vector<std::string_view> names;
  std::ranges::transform(all_tools, std::back_inserter(names), &Tool::name);
  return names;
}

ToolService::Cancel ToolService::call(mcp::ToolCall call) {
  const auto page = contained([&] { return take_page_request(call.name, call.arguments); });
  if (!page || page->offset > 0) {
    auto kept = page ? pages_.later(*page) : std::unexpected(page.error());
    call.finish(kept ? std::move(kept) : fail("{}", schedule::unsent(kept.error())));
    return [] {};
  }
  call.finish = [this, hash = page->call, finish = std::move(call.finish)](Result<Json> outcome) {
    finish(contained([&] { return pages_.first(hash, std::move(outcome)); }));
  };
  return start(std::move(call));
}

ToolService::Cancel ToolService::start(mcp::ToolCall call) {
  schedule::Scheduler* const scheduler = &engine_->scheduler();
  const auto running = std::make_shared<RunningCall>();
  running->finish = std::move(call.finish);
  running->searches = &searches_;
  running->id = scheduler->open({[running](const schedule::CallEnd& ended) { running->end(ended); },
                                 std::move(call.progress)},
                                Clock::now());

  const settings::Config& config = engine_->config();
  auto decoded =
      contained([&] { return decode_call(call.name, std::move(call.arguments), config); });
  if (!decoded) {
    running->begin(std::unexpected(decoded.error()), *scheduler);
  } else if (!decoded->reads_files && call.bytes < largest_planned_inline) {
    running->begin(contained([&] { return decoded->plan(config, running->stop); }), *scheduler);
  } else {
    auto plan_aside = [this, running, scheduler, plan = std::move(decoded->plan)]() mutable {
      Planner* const planner = &*std::ranges::min_element(planners_, {}, &Planner::open_jobs);
      ++planner->open_jobs;
      planner->worker.run([running, scheduler, planner, plan = std::move(plan),
                           shared = engine_->shared_config(), inbox = engine_->inbox()] {
        auto job = running->stop ? fail("stopped")
                                 : contained([&] { return plan(*shared, running->stop); });
        inbox->post([running, scheduler, planner, job = std::move(job)]() mutable {
          --planner->open_jobs;
          running->begin(std::move(job), *scheduler);
        });
      });
    };
    decoded->is_search ? searches_.add(running->id, std::move(plan_aside)) : plan_aside();
  }
  return [running, scheduler] {
    running->stop = true;
    scheduler->cancel(running->id);
    running->searches->remove(running->id);
  };
}

}  // namespace jevcore::tools
