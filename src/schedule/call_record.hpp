#pragma once

#include "base/time.hpp"
#include "jevcore/answers.hpp"
#include "provider/provider.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <set>
#include <string>

namespace jevcore::schedule {

/// How a call ended.
struct CallEnd {
  Receipt receipt;
  /// Set when no request succeeded: the cause, what to do, and what was sent.
  std::optional<std::string> error;
  /// Set when something ended the call before its work was done, such as a refused key, a spent
  /// budget or an interrupt: the cause and what to do, in whole sentences. The request limit and a
  /// tool's deadline are bounds that the plan works within, and do not set it.
  std::optional<std::string> stopped;
  /// With an error: the cause is the provider or the settings, and not what the call held.
  bool is_outage = false;
  /// Tasks that the request limit kept from being sent.
  std::size_t left_out = 0;
};

/// The sums of one call, which do not depend on the order of its replies.
class CallRecord {
public:
  void note_sent(const provider::Sent& sent);
  void note_reply(std::size_t task, const provider::Reply& reply, bool from_cache);
  void note_usage(const provider::Reply& reply);
  void note_failure(std::size_t task, const provider::Failure& failure);

  void note_left_out() { ++left_out_; }
  /// A request that an earlier, equal one answers, in a preview.
  void note_repeat() { ++sums_.cached; }
  void note_wasted(std::uint64_t input_tokens) { sums_.input_tokens += input_tokens; }

  bool has_reply() const { return first_replied_.has_value(); }

  /// `stop` is what ended the call early, if anything did.
  CallEnd close(Receipt route, const std::optional<provider::Failure>& stop) const;

private:
  Receipt sums_;
  std::size_t left_out_ = 0;
  bool is_preview_ = false;
  std::optional<std::int64_t> cost_picodollars_;
  std::optional<std::size_t> first_replied_;
  std::optional<std::size_t> first_failed_;
  provider::Failure failure_;
  std::set<std::string> models_;
};

/// The cause and any wait, for an entry in a result.
std::string reason_of(const provider::Failure& failure);

/// A failure as a call's error: the cause, what to do, and what was sent.
std::string explain(const provider::Failure& failure, const Receipt& receipt);

/// An error from before any request, in the form of any other.
std::string unsent(const Error& error);

}  // namespace jevcore::schedule
