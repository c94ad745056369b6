#pragma once

#include "io/worker.hpp"
#include "mcp/service.hpp"
#include "run/engine.hpp"
#include "tools/pages.hpp"
#include "tools/search_queue.hpp"

#include <array>

namespace jevcore::tools {

/// The three tools and the skill, as an MCP server offers them.
class ToolService final : public mcp::Service {
public:
  explicit ToolService(run::Engine& engine) : engine_(&engine) {}

  mcp::Identity identity() const override;
  Json tools() const override;
  std::vector<std::string_view> tool_names() const override;
  Cancel call(mcp::ToolCall call) override;

private:
  struct Planner {
    io::Worker worker;
    std::size_t open_jobs = 0;
  };

  Cancel start(mcp::ToolCall call);

  run::Engine* engine_;
  Pages pages_;
  SearchQueue searches_;
  /// For calls that read files, or are large. There are several, so that a small call need not wait
  /// behind the walk of a large tree.
  std::array<Planner, 4> planners_;
};

}  // namespace jevcore::tools
