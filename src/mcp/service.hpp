#pragma once

#include "base/json.hpp"
#include "base/result.hpp"

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::mcp {

struct Resource {
  std::string_view uri;
  std::string_view name;
  std::string_view description;
  std::string_view mime_type;
  std::string_view text;
};

struct Identity {
  std::string_view name;
  std::string_view version;
  std::string instructions;
  std::vector<Resource> resources;
};

struct ToolCall {
  std::string_view name;
  Json arguments;
  /// Of the message that carried it.
  std::size_t bytes = 0;
  /// To be called exactly once, unless the call is cancelled. An error is shown to the model.
  std::function<void(Result<Json>)> finish;
  /// Empty unless the client asked for progress.
  std::function<void(std::size_t done, std::size_t total)> progress;
};

/// What a Server offers, which is all that it knows of the product.
class Service {
public:
  using Cancel = std::function<void()>;

  virtual ~Service() = default;

  virtual Identity identity() const = 0;
  /// As the newest revision describes them.
  virtual Json tools() const = 0;
  virtual std::vector<std::string_view> tool_names() const = 0;
  /// May finish the call before it returns.
  virtual Cancel call(ToolCall call) = 0;
};

}  // namespace jevcore::mcp
