#include "output/result_json.hpp"

#include <utility>

namespace jevcore::output {
namespace {

constexpr std::string_view synthetic_warning =
    "These answers are synthetic, from the offline mock: do not act on them. For real ones, start "
    "the server with TYPESAFE_API_KEY or OPENROUTER_API_KEY; `jevcore-mcp doctor` explains.";

}  // namespace

Json encode_lines(Lines lines) {
  return Json::array({lines.first, lines.last});
}

void append_origin(Json& object, const input::Origin& origin) {
  if (origin.line > 0) {
    append(object, "line", origin.line);
  }
  append_if_set(object, "id", origin.id);
}

void append_skipped(Json& fields, const io::Skipped& skipped) {
  append(fields, "skipped", skipped.count);
  Json groups;
  for (const io::Skipped::Group& group : skipped.groups) {
    groups.push_back({{"reason", group.reason}, {"count", group.count}, {"paths", group.paths}});
  }
  if (!groups.is_null()) {
    append(fields, "skippedBy", std::move(groups));
  }
}

void append_if_any(Json& object, std::string key, std::string_view text) {
  if (!text.empty()) {
    append(object, std::move(key), text);
  }
}

Json encode_result(Json fields, std::size_t incomplete, const Receipt& receipt) {
  // What changes how the rest is read comes first, ahead of anything that a host might cut.
  Json result;
  if (receipt.synthetic) {
    append(result, "warning", synthetic_warning);
  }
  if (incomplete > 0) {
    append(result, "incomplete", incomplete);
  }
  for (auto& [key, value] : fields.get_ref<Json::object_t&>()) {
    append(result, key, std::move(value));
  }
  append(result, "provider", receipt.provider);
  append(result, "model", receipt.model);
  if (!receipt.mixed_models.empty()) {
    append(result, "mixedModels", receipt.mixed_models);
  }
  append(result, "latencyMs", receipt.latency.count());
  Json usage;
  append(usage, "inputTokens", receipt.input_tokens);
  append(usage, "outputTokens", receipt.output_tokens);
  append_if_set(usage, "costUsd", receipt.cost_usd);
  append(result, "usage", std::move(usage));
  Json egress;
  append(egress, "endpoint", receipt.endpoint);
  append(egress, "requests", receipt.requests);
  append(egress, "bytes", receipt.bytes);
  append(egress, "cached", receipt.cached);
  append(egress, "redactions", object_of(receipt.redactions));
  append(result, "egress", std::move(egress));
  return result;
}

}  // namespace jevcore::output
