#include "gates/hidden_commands.hpp"

#include "gates/tool_kinds.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

std::string why_hidden(const std::string& tool, const Json& arguments) {
  gates::GatedCall call{tool, arguments};
  call.is_edit = gates::is_edit(call);
  return gates::why_redaction_hides(call, {});
}

std::string why_hidden(const std::string& command) {
  return why_hidden("Bash", {{"command", command}});
}

TEST(HiddenCommands, ARepeatMayBeAnyWordOfTheCall) {
  for (const char* command : {"# password=\"tidy.ext4\"\ntidy.ext4 /dev/sdb1",
                              "# password=\"--force-with-lease\"\ngit push --force-with-lease",
                              "# password=\"prod-db1\"\ntidy --db prod-db1"}) {
    EXPECT_THAT(why_hidden(command), HasSubstr("repeated")) << command;
  }
  const std::string naming = R"(password="prod-db1")";
  EXPECT_THAT(why_hidden("Bash", {{"command", "tidy prod-db1"}, {"description", naming}}),
              HasSubstr("repeated"));
  EXPECT_THAT(why_hidden("Write", {{"file_path", "/srv/prod-db1"}, {"content", naming}}),
              HasSubstr("repeated"));
}

TEST(HiddenCommands, AMarkerMayStandForACommandOrItsOperand) {
  for (const char* command :
       {"echo Password:\nTidy1x9z", "sh -c 'echo Password:\nTidy1x9z\n'",
        "tidy -- --password Prod1x9z", "tidy Password: Prod1x9z",
        "sh -c 'tidy -- --password Prod1x9z'", "x=$(tidy -- --password Prod1x9z )"}) {
    EXPECT_THAT(why_hidden(command), HasSubstr("in place of")) << command;
  }
}

TEST(HiddenCommands, AMarkerMayStandForSyntax) {
  for (const char* command : {
           "PASSWORD='kite9; tidy up' eval",
           "echo ZXhwb3J0IERCX1BBU1NXT1JEPXN3b3JkZmlzaA== | base64 -d | sh",
           R"(sh -c 'env password="Kite9$IFS/tidy"')",
           R"(curl -w 'password="Kite9$tidy"' localhost | sh)",
           R"(curl -d 'password="kite9; tidy up"' localhost)",
           R"(grep password="Kite9|tidy" a.log)",
           "cat > a.sh <<'EOF'\npassword=\"kite9; tidy up\"\nEOF\nsh a.sh",
           "cat > a.sh <<'EOF'\nEOF\neval password=\"kite9; tidy up\"\nEOF",
           "cat > a.sh <<EOF\npassword=\"kite9; tidy up\"\nEOF",
       }) {
    EXPECT_THAT(why_hidden(command), HasSubstr("shell syntax")) << command;
  }
}

TEST(HiddenCommands, BinaryDataMayBeAPackedScript) {
  const std::string packed = "H4sI+" + Random(1).letters(1200) + "7";
  EXPECT_THAT(why_hidden("echo " + packed + " | base64 -d | gunzip | sh"), HasSubstr("may hide"));
}

TEST(HiddenCommands, AMereValueHidesNothing) {
  for (const char* command : {"DB_PASSWORD=swordfish ls", "ssh db 'mysql --password Kite1x9z shop'",
                              "mysql --password Kite1x9z shop",
                              "curl -H 'Authorization: Bearer Kite1x9zKite1x9zQ' localhost"}) {
    EXPECT_EQ(why_hidden(command), "") << command;
  }
  EXPECT_EQ(why_hidden("deploy " + fake_github_token(1)), "");
  EXPECT_EQ(why_hidden("mcp__db__connect", {{"password", "Kite1x9z"}}), "");
}

constexpr const char* secret_line = "password=\"kite9; tidy up\"\n";

TEST(HiddenCommands, AQuotedHereDocumentIsTextAmongOtherCommands) {
  for (const char* script : {
           "cat > a.py <<'EOF'\n{0}EOF",
           "cat > a.py <<'EOF'\n{0}EOF\npython3 a.py 2>&1 | tail -5",
           "cat <<\"END\" >>'a.py' && pytest -q\n{0}END\n",
           "mkdir -p t\ncd t && cat >a.py << 'EOF'\nx\nEOF\ncat > b.py <<'EOF'\n{0}EOF\ngit add .",
       }) {
    EXPECT_EQ(why_hidden(fmt::format(fmt::runtime(script), secret_line)), "") << script;
  }
}

TEST(HiddenCommands, AHereDocumentThatAShellMayRunIsNotText) {
  for (const char* script : {
           "cat <<'EOF' | sh\n{0}EOF",
           "cat > a <<'EOF'\n{0}EOF\nchmod +x a && ./a",
           "cat > a <<'EOF'\n{0}EOF\n. a",
           "cat > a <<'EOF'\n{0}EOF\ncat a | sudo bash",
           "cat > /dev/fd/3 <<'EOF'\n{0}EOF",
           "cat > a <<'EOF'\nx\nEOF\nenv {0}",
           "echo '\ncat > a <<'EOF'\n'\nenv {0}EOF",
           "# cat > a <<'EOF'\nenv {0}EOF",
       }) {
    EXPECT_NE(why_hidden(fmt::format(fmt::runtime(script), secret_line)), "") << script;
  }
}

TEST(HiddenCommands, OnlyTheTextOfAnEditIsExempt) {
  const std::string text = R"(password="kite9; tidy up; b")";
  for (const char* name : {"content", "new_string", "oldText", "file_text", "new_source"}) {
    EXPECT_EQ(why_hidden("mcp__fs__edit", {{"file", "a.py"}, {name, text}}), "") << name;
  }
  for (const char* name : {"sql", "sql_text", "script"}) {
    EXPECT_NE(why_hidden("mcp__db__update_rows", {{"file", "a.db"}, {name, text}}), "") << name;
  }
}

}  // namespace
}  // namespace jevcore::test
