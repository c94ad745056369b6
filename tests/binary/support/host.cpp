#include "binary/support/host.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

namespace blackbox {
namespace {

void expect_no_key(const Child& process) {
  for (const std::string& key : {typesafe_key(), openrouter_key()}) {
    EXPECT_FALSE(process.out.contains(key)) << "a key is on stdout";
    EXPECT_FALSE(process.err.contains(key)) << "a key is on stderr";
  }
}

}  // namespace

std::string binary() {
  const char* path = secure_getenv("JEVCORE_TEST_BINARY");
  if (path == nullptr) {
    throw std::runtime_error("set JEVCORE_TEST_BINARY to the program to test");
  }
  return std::filesystem::absolute(path);
}

Host::~Host() {
  if (std::uncaught_exceptions() > 0 || testing::Test::HasFatalFailure()) {
    return;
  }
  try {
    if (process.running()) {
      EXPECT_EQ(finish(), 0) << process.err;
    }
    messages();
    expect_no_key(process);
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

int Host::request(const std::string& method, const Json& params) {
  process.write(request_line(++last_id_, method, params));
  return last_id_;
}

int Host::start(const std::string& tool, const Json& arguments) {
  process.write(call_line(++last_id_, tool, arguments));
  return last_id_;
}

void Host::cancel(int id) {
  process.write(cancel_line(id));
}

bool Host::answered(const Json& id) {
  messages();
  return replies_.contains(id);
}

Json Host::reply(const Json& id) {
  process.wait_until("the reply to " + id.dump(), [&] { return answered(id); });
  return messages_[replies_.at(id)];
}

void Host::ping() {
  EXPECT_EQ(reply(request("ping"))["result"], Json::object());
}

Json Host::result(int id) {
  Json message = reply(id);
  if (!message.contains("result") || message["result"].value("isError", false)) {
    throw std::runtime_error("the call failed: " + message.dump());
  }
  return Json::parse(message["result"]["content"][0]["text"].get<std::string>());
}

Json Host::result(const std::string& tool, const Json& arguments) {
  return result(start(tool, arguments));
}

std::string Host::failure(int id) {
  Json message = reply(id);
  if (!message.contains("result") || !message["result"].value("isError", false)) {
    throw std::runtime_error("not a tool error: " + message.dump().substr(0, 2000));
  }
  EXPECT_FALSE(message["result"].contains("structuredContent"));
  return message["result"]["content"][0]["text"];
}

std::string Host::failure(const std::string& tool, const Json& arguments) {
  return failure(start(tool, arguments));
}

const std::vector<Json>& Host::messages() {
  for (size_t end = 0; (end = process.out.find('\n', parsed_)) != std::string::npos;) {
    const std::string line = process.out.substr(parsed_, end - parsed_);
    parsed_ = end + 1;
    Json message = Json::parse(line);
    EXPECT_EQ(message.value("jsonrpc", ""), "2.0") << line;
    if (message.contains("id")) {
      EXPECT_TRUE(replies_.emplace(message["id"], messages_.size()).second)
          << "a second reply: " << line;
    }
    messages_.push_back(std::move(message));
  }
  return messages_;
}

int Host::finish() {
  process.end_input();
  return process.wait();
}

std::string request_line(const Json& id, const std::string& method, const Json& params) {
  return Json{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}}.dump() + "\n";
}

std::string call_line(const Json& id, const std::string& tool, const Json& arguments) {
  return request_line(id, "tools/call", {{"name", tool}, {"arguments", arguments}});
}

std::string cancel_line(int id) {
  const Json message{
      {"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", {{"requestId", id}}}};
  return message.dump() + "\n";
}

Json ask_about(const Json& state) {
  return {{"state", state},
          {"questions", {{"q", {{"type", "noul"}, {"instructions", "Is this urgent?"}}}}}};
}

Json rank_apart(int count, const std::string& text) {
  Json arguments{{"query", "which one?"}, {"isolate", true}};
  for (int index = 0; index < count; ++index) {
    arguments["candidates"].push_back(text + " " + std::to_string(index));
  }
  return arguments;
}

Outcome run(const Launch& launch, const std::string& input) {
  Child process(binary(), launch);
  process.write(input);
  process.end_input();
  const int status = process.wait();
  expect_no_key(process);
  return {status, process.out, process.err};
}

}  // namespace blackbox
