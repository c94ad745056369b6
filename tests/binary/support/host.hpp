// The program under test, as an MCP host or a shell sees it.
#pragma once

#include "binary/support/child.hpp"
#include "binary/support/text.hpp"

#include <map>
#include <string>
#include <vector>

namespace blackbox {

// JEVCORE_TEST_BINARY: the program, or a script that runs it.
std::string binary();

// Holds every test to the rules of a session: only JSON-RPC on stdout, one reply to a request, no
// key in any output, and exit status 0 at the end of input.
class Host {
public:
  explicit Host(const Env& env = {}) : Host(Launch{.env = env}) {}
  explicit Host(const Launch& launch) : process(binary(), launch) {}
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  // These send without waiting, and give the request's id.
  int request(const std::string& method, const Json& params = Json::object());
  int start(const std::string& tool, const Json& arguments);
  void cancel(int id);

  bool answered(const Json& id);
  Json reply(const Json& id);
  // Returns once the server has read all that was sent before.
  void ping();

  // A tool's result object. Throws if the call failed.
  Json result(int id);
  Json result(const std::string& tool, const Json& arguments);
  // A tool's error text. Throws if the call succeeded.
  std::string failure(int id);
  std::string failure(const std::string& tool, const Json& arguments);

  // All that the server has written, in order.
  const std::vector<Json>& messages();
  // Ends the input and gives the exit status.
  int finish();

  Child process;

private:
  int last_id_ = 0;
  size_t parsed_ = 0;
  std::vector<Json> messages_;
  std::map<Json, size_t> replies_;
};

std::string request_line(const Json& id, const std::string& method,
                         const Json& params = Json::object());
std::string call_line(const Json& id, const std::string& tool, const Json& arguments);
std::string cancel_line(int id);

// Arguments for jev_ask with one noul, `q`.
Json ask_about(const Json& state);
// Arguments for jev_rank that take one request for each of `count` candidates.
Json rank_apart(int count, const std::string& text = "candidate");

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs the program to its end, and checks that it showed no key.
Outcome run(const Launch& launch, const std::string& input = "");

}  // namespace blackbox
