// What the loopback provider is asked, and what it can answer.
#pragma once

#include "binary/support/child.hpp"
#include "binary/support/text.hpp"

#include <functional>
#include <map>
#include <string>

namespace blackbox {

struct Request {
  size_t number = 0;  // From 0, in order of arrival.
  std::string path;
  std::multimap<std::string, std::string> headers;
  std::string authorization;
  std::string body;
  int connection = 0;  // The client's port.
  Clock::time_point arrived;

  Json state() const { return Json::parse(body).at("state"); }
};

enum class Delivery {
  whole,
  held,     // Nothing is written until Provider::release.
  reset,    // A TCP reset in place of a reply.
  cut,      // The connection closes halfway through the body.
  trickle,  // A space every 20 ms, without end.
  flood,    // Spaces as fast as they are read, without end.
};

struct Reply {
  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers;
  std::string content_type = "application/json";
  Delivery delivery = Delivery::whole;
};

// Called on many threads at once.
using Script = std::function<Reply(const Request&)>;

// A sound System One reply, steered by the text being judged: `odds=95` there makes a noul 0.95,
// `against=95` does the same for `contradicts_claim`, and a noul is 0.05 otherwise. Every reply
// counts 100 input tokens and 10 output tokens.
Reply judged(const Request& request);

// The sound reply, delivered in the given way to requests that hold `marker`, and at once to
// others.
Script delivered(Delivery delivery, const std::string& marker = "");
Script always(const Reply& reply);

}  // namespace blackbox
