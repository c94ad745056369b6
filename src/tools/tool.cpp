#include "tools/tool.hpp"

#include <algorithm>

namespace jevcore::tools {

Result<DecodedCall> decode_call(std::string_view tool, Json arguments,
                                const settings::Config& config) {
  input::Field fields(&arguments, "", config.rules.known_keys);
  JEV_CHECK(fields.require_object());
  return std::ranges::find(all_tools, tool, &Tool::name)->decode(fields, config);
}

Result<std::string_view> choose_source(const input::Field& arguments, ArgumentNames names,
                                       const settings::Config& config) {
  auto& [sources, known, with_files, may_combine] = names;
  if (!config.files.roots.empty()) {
    known.insert(known.end(), with_files.begin(), with_files.end());
  } else if (arguments[sources.back()].is_present()) {
    return fail(
        "{} is not known here, as this server reads no files unless its user sets "
        "JEV_FILE_ROOTS; give {}",
        sources.back(), sources[sources.size() - 2]);
  } else {
    sources.pop_back();
  }
  known.insert(known.end(), sources.begin(), sources.end());
  JEV_CHECK(arguments.allow_only(known));
  if (may_combine && arguments[sources.back()].is_filled()) {
    return sources.back();
  }
  return arguments.one_of(sources);
}

}  // namespace jevcore::tools
