#include "mcp/envelope_scanner.hpp"

#include "base/text.hpp"

namespace jevcore::mcp {
namespace {

constexpr std::size_t longest_token = 1024;

}  // namespace

bool is_request_id(const Json& value) {
  return value.is_string() || value.is_number_integer();
}

void EnvelopeScanner::feed(std::string_view bytes) {
  for (const char byte : bytes) {
    const bool at_top = cursor_.depth() == 1;
    const bool in_string = cursor_.step(byte);
    if (!at_top) {
      continue;
    }
    if (!in_string && byte == ':') {
      key_ = trim(token_);
      token_.clear();
      has_method_ = has_method_ || key_ == R"("method")";
      has_outcome_ = has_outcome_ || key_ == R"("result")" || key_ == R"("error")";
    } else if (!in_string && (byte == ',' || byte == '}')) {
      end_member();
    } else if (token_.size() < longest_token) {
      token_ += byte;
    }
  }
}

void EnvelopeScanner::end_member() {
  if (key_ == R"("id")" && id_.is_null()) {
    if (auto value = parse_json(token_); value && is_request_id(*value)) {
      id_ = std::move(*value);
    }
  }
  key_.clear();
  token_.clear();
}

}  // namespace jevcore::mcp
