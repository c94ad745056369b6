#pragma once

#include "base/json.hpp"
#include "gates/gate_plan.hpp"
#include "hosts/hosts.hpp"

#include <optional>
#include <string_view>

namespace jevcore::gates {

/// What a host tells a hook.
struct HookEvent {
  GatedCall call;
  /// After the call: what the model would be shown.
  Json result;
  bool is_error = false;
};

Result<HookEvent> decode_hook_event(std::string_view text, const hosts::Host& host);

/// Characters in a result's strings; nothing if it holds media, which Jev cannot judge.
std::optional<std::size_t> text_length(const Json& result);

}  // namespace jevcore::gates
