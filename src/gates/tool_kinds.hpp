#pragma once

#include "base/json.hpp"
#include "gates/gate_plan.hpp"

#include <string_view>

/// What a call does, as far as the names of its tool and arguments tell. Hosts and MCP servers have
/// tools without number, so these go by words, and an unknown tool gets the careful answer.
namespace jevcore::gates {

/// Whether the tool can be run again at no cost.
bool is_repeatable(std::string_view tool);

/// Whether the call only writes text to files that it names.
bool is_edit(const GatedCall& call);

/// Whether the arguments hold a query, a prompt or a pattern with something to look for in it.
bool says_what_it_seeks(const Json& arguments);

/// Whether an argument of this name holds a file's path, or what the call is looking for.
bool is_path_argument(std::string_view name);
bool is_query_argument(std::string_view name);

/// Whether an edit's argument of this name holds text of the file, or prose about the change.
bool is_content_argument(std::string_view name);

/// How the text of Codex's `apply_patch` starts.
inline constexpr std::string_view patch_opening = "*** Begin Patch";

}  // namespace jevcore::gates
