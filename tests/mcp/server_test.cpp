#include "mcp/server.hpp"

#include "support/support.hpp"

#include <deque>
#include <filesystem>

namespace jevcore::test {
namespace {

/// "echo" answers at once, "fail" fails at once, and "wait" stays open until it is told.
class ScriptedService : public mcp::Service {
public:
  mcp::Identity identity() const override {
    return {"s", "1", "hello", {{"skill://s", "n", "d", "text/plain", "body"}}};
  }
  Json tools() const override {
    return json(R"([{"name":"echo","title":"t","outputSchema":{},"annotations":{}}])");
  }
  std::vector<std::string_view> tool_names() const override { return {"echo", "fail", "wait"}; }

  Cancel call(mcp::ToolCall call) override {
    if (call.name != "wait") {
      call.finish(call.name == "echo" ? Result<Json>(call.arguments) : fail("no"));
      return {};
    }
    waiting.emplace(++calls, std::move(call));
    return [this, id = calls] { waiting.erase(id); };
  }

  std::map<int, mcp::ToolCall> waiting;
  int calls = 0;
};

class Conversation {
public:
  ScriptedService service;
  std::deque<std::string> written;
  mcp::Server server{service, [this](std::string_view line) { written.emplace_back(line); }};

  /// `>` is the client, `<` the server, and `!` something that happens in between.
  void play(char mark, const std::string& text) {
    if (mark == '<') {
      ASSERT_THAT(written, Not(IsEmpty()));
      EXPECT_EQ(written.front(), text);
      written.pop_front();
      return;
    }
    ASSERT_THAT(written, IsEmpty());
    if (mark == '>') {
      server.receive({text});
    } else if (text == "progress") {
      service.waiting.begin()->second.progress(1, 2);
    } else if (text == "finish") {
      service.waiting.extract(service.waiting.begin()).mapped().finish(Json::object());
    } else {
      ASSERT_EQ(text, "end of input");
      server.end_of_input();
    }
  }
};

TEST(Server, FollowsTheTranscripts) {
  std::size_t played = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(JEVCORE_SOURCE_DIR "/tests/mcp/transcripts")) {
    Conversation conversation;
    std::ifstream transcript(file.path());
    for (std::string line; std::getline(transcript, line);) {
      if (!line.empty() && line[0] != '#') {
        SCOPED_TRACE(file.path().filename().string() + ": " + line);
        conversation.play(line[0], line.substr(2));
        ++played;
      }
    }
    EXPECT_THAT(conversation.written, IsEmpty());
    EXPECT_TRUE(conversation.server.is_idle() && conversation.service.waiting.empty());
  }
  EXPECT_GT(played, 50);
}

TEST(Server, ExcessCallsWaitWhileOtherMessagesAreServed) {
  Conversation conversation;
  int sent = 0;
  while (conversation.server.has_room()) {
    conversation.play(
        '>',
        fmt::format(
            R"({{"jsonrpc":"2.0","id":{},"method":"tools/call","params":{{"name":"wait","arguments":[{}]}}}})",
            sent, sent));
    ++sent;
  }
  EXPECT_EQ(sent, 4096);
  EXPECT_EQ(conversation.service.calls, 512);
  conversation.play(
      '>', R"({"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":512}})");
  EXPECT_TRUE(conversation.server.has_room());
  conversation.play('!', "finish");
  conversation.server.start_waiting_calls();
  EXPECT_EQ(conversation.service.calls, 513);
  EXPECT_EQ(conversation.service.waiting.at(513).arguments, json("[513]"));
}

TEST(Framer, FindsTheIdOfAnOversizedLineInAnyChunking) {
  const std::string input = R"({"method":"m","params":{"id":1,"s":"\",\"id\":2,\\"},"id":"a,b"})"
                            "\n12345678\r\nlast";
  for (std::size_t chunk = 1; chunk <= input.size(); ++chunk) {
    mcp::Framer framer(8);
    std::vector<mcp::Line> lines;
    for (std::size_t at = 0; at < input.size(); at += chunk) {
      auto bytes = std::string_view(input).substr(at, chunk);
      while (auto line = framer.take_line(bytes)) {
        lines.push_back(std::move(*line));
      }
    }
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[0].oversized.value_or(mcp::EnvelopeScanner()).id(), "a,b");
    EXPECT_EQ(lines[1].text, "12345678\r");
    EXPECT_EQ(framer.finish().text, "last");
  }
}

}  // namespace
}  // namespace jevcore::test
