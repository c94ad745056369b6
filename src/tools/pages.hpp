#pragma once

#include "base/json.hpp"
#include "base/text.hpp"

#include <deque>
#include <string>
#include <string_view>

namespace jevcore::tools {

/// Gemini CLI cuts a result at 40,000 bytes.
inline constexpr std::size_t most_result_bytes = 39'900;

/// Which page a tool call asks for.
struct PageRequest {
  /// A hash of the tool and its other arguments.
  std::size_t call = 0;
  /// 0 runs the call.
  std::size_t offset = 0;
};

/// Removes `offset` from the arguments, so that no tool need know of it.
Result<PageRequest> take_page_request(std::string_view tool, Json& arguments);

/// Gives long results in pages, and keeps those after the first. No offset is given out twice, so
/// one never leads into another result, even of the same call.
class Pages {
public:
  /// The oldest pages go once all take over `most_kept_bytes`. The newest result stays whole.
  explicit Pages(std::size_t most_kept_bytes = 16 * mebibyte) : most_kept_bytes_(most_kept_bytes) {}

  /// The outcome of a call, or its first page. A long error is shortened.
  Result<Json> first(std::size_t call, Result<Json> outcome);
  Result<Json> later(const PageRequest& request) const;

private:
  struct Kept {
    PageRequest request;
    std::string json;
  };

  std::size_t most_kept_bytes_;
  std::size_t kept_bytes_ = 0;
  std::size_t last_offset_ = 0;
  std::deque<Kept> kept_;
};

}  // namespace jevcore::tools
