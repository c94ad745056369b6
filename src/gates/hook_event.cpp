#include "gates/hook_event.hpp"

#include "base/text.hpp"
#include "gates/tool_kinds.hpp"

#include <utility>

namespace jevcore::gates {
namespace {

bool reports_error(const Json& response) {
  const auto is_true = [&](std::string_view key) {
    const Json* flag = member(response, key);
    return flag != nullptr && *flag != false;
  };
  if (response.is_string()) {
    return ascii_lower(trim(text_of(response)).substr(0, 6)) == "error:";
  }
  return is_true("error") || is_true("isError") || is_true("is_error");
}

}  // namespace

Result<HookEvent> decode_hook_event(std::string_view text, const hosts::Host& host) {
  auto event = parse_json(without_bom(text), JsonNumbers::as_written);
  if (!event) {
    return fail("the hook's input is not usable JSON: {}", event.error().message);
  }
  Json* const arguments = member(*event, "tool_input");
  if (text_member(*event, "tool_name").empty() || arguments == nullptr) {
    return fail("the hook's input lacks tool_name or tool_input");
  }
  HookEvent decoded{.call = {std::string(text_member(*event, "tool_name")), std::move(*arguments),
                             std::string(text_member(*event, "cwd"))}};
  decoded.call.is_edit = is_edit(decoded.call);
  if (Json* response = member(*event, "tool_response")) {
    decoded.is_error = reports_error(*response) || reports_error(*event);
    Json* const shown =
        host.hooks == hosts::Host::Hooks::gemini ? member(*response, "llmContent") : nullptr;
    decoded.result = std::move(shown == nullptr ? *response : *shown);
  }
  return decoded;
}

std::optional<std::size_t> text_length(const Json& result) {
  if (!result.is_structured()) {
    return result.is_string() ? count_characters(text_of(result)) : 0;
  }
  const std::string_view type = text_member(result, "type");
  if (type == "image" || type == "audio" || type == "pdf" || type == "document" ||
      member(result, "inlineData") != nullptr || member(result, "blob") != nullptr) {
    return std::nullopt;
  }
  std::size_t length = 0;
  for (const Json& part : result) {
    const auto more = text_length(part);
    if (!more) {
      return std::nullopt;
    }
    length += *more;
  }
  return length;
}

}  // namespace jevcore::gates
