#include "gates/hook_event.hpp"
#include "gates/hook_reply.hpp"
#include "gates/tool_kinds.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

TEST(Hooks, OnlyToolsThatMerelyReadAreRepeatable) {
  for (const char* tool :
       {"Read", "WebFetch", "read_file", "URLFetch", "mcp__fs__list-directory"}) {
    EXPECT_TRUE(gates::is_repeatable(tool)) << tool;
  }
  for (const char* tool :
       {"Bash", "spreadsheet_write", "search_replace", "thread", "mcp__search__reindex"}) {
    EXPECT_FALSE(gates::is_repeatable(tool)) << tool;
  }
}

TEST(Hooks, AnEditWritesToFilesThatItNames) {
  const Json path{{"file_path", "a.py"}};
  for (const char* tool : {"Write", "MultiEdit", "replace", "mcp__fs__write_file"}) {
    EXPECT_TRUE(gates::is_edit({tool, path})) << tool;
  }
  for (const char* tool : {"Bash", "terminal_send", "write_stdin", "create_and_run_task"}) {
    EXPECT_FALSE(gates::is_edit({tool, path})) << tool;
  }
  const Json patch{{"command", "*** Begin Patch\n*** End Patch"}};
  EXPECT_TRUE(gates::is_edit({"apply_patch", patch}));
  EXPECT_FALSE(gates::is_edit({"Bash", patch}));
  EXPECT_FALSE(gates::is_edit({"create_watcher", {{"path", "src"}, {"command", "make test"}}}));
  EXPECT_FALSE(gates::is_edit({"mcp__db__write_query", {{"query", "DROP TABLE t"}}}));
}

TEST(Hooks, ACallSaysWhatItSeeksWithWordsToLookFor) {
  for (const char* arguments :
       {R"({"pattern":"\\bTODO"})", R"({"query":"退款"})", R"({"queries":["refund rules"]})",
        R"({"url":"https://example.com","prompt":"the refund rules"})"}) {
    EXPECT_TRUE(gates::says_what_it_seeks(json(arguments))) << arguments;
  }
  for (const char* arguments :
       {R"({"file_path":"a.md","limit":9})", R"({"url":"https://example.com"})",
        R"({"prompt":"https://example.com/a"})", R"({"pattern":".*"})", R"({"pattern":"\\S+"})",
        R"({"pattern":"**/*"})", R"({"query":""})", R"({"exclude_pattern":"dist"})", "[]"}) {
    EXPECT_FALSE(gates::says_what_it_seeks(json(arguments))) << arguments;
  }
}

TEST(Hooks, ClaudeGetsTheNoteInTheToolsOwnShape) {
  const auto replaced = [](const Json& result) {
    return gates::context_reply({gates::GateDecision::Kind::withhold, "note"}, result,
                                *hosts::find_host("claude", true))
        .at("hookSpecificOutput")
        .at("updatedToolOutput");
  };
  const std::string bulk = repeat("x", 5000);
  EXPECT_EQ(replaced({{"type", "text"},
                      {"file", {{"filePath", "/a"}, {"content", bulk}, {"numLines", 9}}}}),
            json(R"({"type":"text","file":{"filePath":"/a","content":"note","numLines":9}})"));
  EXPECT_EQ(
      replaced({{"filenames", std::vector<std::string>(900, "a/path")}, {"truncated", false}}),
      json(R"({"filenames":["note"],"truncated":false})"));
  EXPECT_EQ(replaced(Json::array(
                {{{"type", "text"}, {"text", bulk}}, {{"type", "text"}, {"text", bulk}}})),
            json(R"([{"type":"text","text":"note"}])"));
}

TEST(Hooks, AResultWithMediaHasNoLengthToJudge) {
  EXPECT_EQ(gates::text_length(json(R"({"a":["退款",1,"x"]})")), 3);
  EXPECT_EQ(gates::text_length(json(R"([{"type":"image","data":"AAAA"}])")), std::nullopt);
}

}  // namespace
}  // namespace jevcore::test
