#include "schedule/call_record.hpp"

#include "base/text.hpp"

#include <cmath>
#include <utility>

namespace jevcore::schedule {
namespace {

constexpr double picodollars_per_dollar = 1e12;

}  // namespace

std::string explain(const provider::Failure& failure, const Receipt& receipt) {
  std::string text = fmt::format("No judgment: {}. {}", reason_of(failure), failure.advice);
  if (!failure.request_id.empty()) {
    text += fmt::format(" Request id: {}.", failure.request_id);
  }
  if (receipt.requests == 0) {
    return text + " Nothing was sent.";
  }
  return fmt::format("{} {} ({} bytes) {} sent to {}.", text, counted(receipt.requests, "request"),
                     receipt.bytes, receipt.requests == 1 ? "was" : "were", receipt.endpoint);
}

void CallRecord::note_sent(const provider::Sent& sent) {
  sums_.requests += sent.requests;
  sums_.bytes += sent.bytes;
}

void CallRecord::note_reply(std::size_t task, const provider::Reply& reply, bool from_cache) {
  if (!first_replied_ || task < *first_replied_) {
    first_replied_ = task;
    sums_.model = reply.model;
  }
  // A faulty server could name another model in every reply.
  if (constexpr std::size_t most_named = 16; models_.size() < most_named) {
    models_.insert(reply.model);
  }
  if (from_cache) {
    ++sums_.cached;
  } else {
    note_usage(reply);
  }
}

void CallRecord::note_usage(const provider::Reply& reply) {
  sums_.input_tokens += reply.input_tokens.value_or(0);
  sums_.output_tokens += reply.output_tokens.value_or(0);
  if (reply.cost_usd) {
    cost_picodollars_ =
        cost_picodollars_.value_or(0) + std::llround(*reply.cost_usd * picodollars_per_dollar);
  }
}

void CallRecord::note_failure(std::size_t task, const provider::Failure& failure) {
  is_preview_ = is_preview_ || failure.kind == provider::Failure::Kind::previewed;
  if (!first_failed_ || task < *first_failed_) {
    first_failed_ = task;
    failure_ = failure;
  }
}

CallEnd CallRecord::close(Receipt route, const std::optional<provider::Failure>& stop) const {
  CallEnd end{.receipt = sums_, .left_out = left_out_};
  end.receipt.provider = std::move(route.provider);
  end.receipt.endpoint = std::move(route.endpoint);
  end.receipt.synthetic = route.synthetic;
  if (!has_reply()) {
    end.receipt.model = std::move(route.model);
  }
  if (models_.size() > 1) {
    end.receipt.mixed_models.assign(models_.begin(), models_.end());
  }
  if (cost_picodollars_) {
    end.receipt.cost_usd = static_cast<double>(*cost_picodollars_) / picodollars_per_dollar;
  }
  if (!has_reply() && !is_preview_ && (stop || first_failed_)) {
    const provider::Failure cause = stop.value_or(failure_);
    end.error = explain(cause, end.receipt);
    end.is_outage = cause.may_pass() || cause.kind == provider::Failure::Kind::fatal;
  }
  return end;
}

std::string reason_of(const provider::Failure& failure) {
  return failure.wait ? fmt::format("{}, with a wait of {} s asked for", failure.cause,
                                    in_seconds(*failure.wait))
                      : failure.cause;
}

std::string unsent(const Error& error) {
  return error.message + ". Nothing was sent.";
}

}  // namespace jevcore::schedule
