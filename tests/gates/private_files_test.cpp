#include "base/text.hpp"
#include "gates/private_writes.hpp"
#include "gates/tool_kinds.hpp"
#include "support/support.hpp"

#include <filesystem>

namespace jevcore::test {
namespace {

class NeverReadInGates : public testing::Test {
protected:
  void SetUp() override {
    std::filesystem::create_directories(files.folder / "app");
    std::ofstream(files.folder / ".env") << "HOST=PRIVATE\n";
    std::ofstream(files.folder / "jev.conf") << "JEV_PROVIDER=live\n";
    files.env_file = files.folder / "jev.conf";
  }
  void TearDown() override { std::filesystem::remove_all(files.folder); }

  gates::GatedCall as_sent(const std::string& tool, const Json& arguments) const {
    gates::GatedCall call{tool, arguments};
    call.is_edit = gates::is_edit(call);
    gates::leave_out_private_writes(call, files);
    return call;
  }

  /// The call loses "PRIVATE", keeps "SHOWN", and says that something is missing.
  void expect_left_out(const std::string& tool, const Json& arguments) const {
    const gates::GatedCall call = as_sent(tool, arguments);
    EXPECT_THAT(dump(call.arguments), Not(HasSubstr("PRIVATE")));
    EXPECT_EQ(dump(call.arguments).contains("SHOWN"), dump(arguments).contains("SHOWN"))
        << dump(arguments);
    EXPECT_THAT(call.left_out, HasSubstr("never sent")) << dump(arguments);
  }

  bool draws_on(const Json& result, const Json& arguments = {{"pattern", "host"}}) const {
    return gates::draws_on_private_file(arguments, result, files);
  }

  gates::PrivateFiles files{.folder = std::filesystem::temp_directory_path() /
                                      ("jevcore-" + Random(std::random_device()()).letters(12)),
                            .home = "/home/dev"};
};

TEST_F(NeverReadInGates, WhatAnEditWritesIsLeftOut) {
  expect_left_out("Write", {{"content", "HOST=PRIVATE"}, {"file_path", "SHOWN/.env"}});
  expect_left_out("Write", {{"file_path", "jev.conf"}, {"content", "PRIVATE"}});
  expect_left_out("Write", {{"file_path", "~/.ssh/config"}, {"content", "Host PRIVATE"}});
  expect_left_out("replace", {{"file_path", "tls/site.key"},
                              {"instruction", "Set it to PRIVATE"},
                              {"old_string", "PRIVATE"}});
  expect_left_out("MultiEdit", json(R"({"file_path":".env","edits":[{"new_string":"PRIVATE"}]})"));
  expect_left_out("str_replace_editor",
                  {{"command", "SHOWN"}, {"path", ".npmrc"}, {"file_text", "PRIVATE"}});
  expect_left_out("mcp__box__upload", {{"path", ".env"}, {"content", "PRIVATE"}});
}

TEST_F(NeverReadInGates, WhatAPatchWritesIsLeftOut) {
  for (const std::string files_part :
       {"*** Add File: .env\n+PRIVATE\n*** Add File: a.txt\n+SHOWN\n",
        "*** Update File: .env\n*** Move to: a.txt\n@@ PRIVATE\n-PRIVATE\n",
        "*** Update File: a.txt\n*** Move to: .env\n+PRIVATE\n"}) {
    const std::string patch = "*** Begin Patch\n" + files_part + "*** End Patch";
    expect_left_out("apply_patch", {{"command", patch}});
    expect_left_out("Bash", {{"command", "apply_patch <<'EOF'\n" + patch + "\nEOF\nSHOWN"}});
  }
}

TEST_F(NeverReadInGates, WhatAShellWritesIsLeftOut) {
  for (const char* command : {
           "echo HOST=PRIVATE>.env; SHOWN",
           R"(echo SHOWN && echo "A=1; B=\"PRIVATE" >> app/.env.local)",
           "> .env printf '%s\\n' PRIVATE",
           "echo $(cat a | tr x PRIVATE) PRIVATE > \"$HOME/.aws/config\"",
           "cat > .env <<EOF\nHOST=PRIVATE\nit's PRIVATE\nEOF\nSHOWN",
           "cat <<-'END' | sudo tee -a /srv/.pgpass > /dev/null\n\tPRIVATE\n\tEND\nSHOWN",
           "cat <<A > a.txt; cat <<B > .env\nSHOWN\nA\nPRIVATE\nB",
           "tee .env <<< PRIVATE",
           "echo PRIVATE |\n  base64 -d > site.pem",
           "{ echo A=PRIVATE; echo B=PRIVATE; } > .env; echo SHOWN",
           "(echo PRIVATE\n) >> .env",
           "sed -i 's/^HOST=.*/HOST=PRIVATE/' .env",
           "sed -i '' -e 's/a/PRIVATE/' -e 's/b/PRIVATE/' .env",
           "perl -pi -e 's/a/PRIVATE/' .env",
           "SHOWN; sudo sh -c 'echo PRIVATE > /root/.netrc'",
           R"(Set-Content -Value 'PRIVATE' -Path C:\app\.env)",
           "Add-Content .env HOST=PRIVATE",
           "Add-Content -Path:.env -Value PRIVATE",
           "echo SHOWN > a; cd .aws && echo PRIVATE > config; cd ..; echo SHOWN > b",
           "cd ~; cd .ssh; sh -c 'echo PRIVATE >> authorized_keys'",
           R"(sudo su -c "echo PRIVATE > .env"; SHOWN)",
           "x=$(echo PRIVATE > .env); SHOWN",
           R"sh(echo SHOWN "$(echo PRIVATE > .env)")sh",
           "x=`echo PRIVATE > .env`",
           "echo -e -PRIVATE > .env",
           "echo PRIVATE | dd of=.env",
           "git apply <<EOF\n--- a/.env\n+++ b/.env\n@@ -1 +1 @@\n+PRIVATE\nEOF\nSHOWN",
           "cat <<EOF | patch -p1\n+++ b/jev.conf\t2026-01-01\n+PRIVATE\nEOF",
           "patch .env <<EOF\n@@ -1 +1 @@\n+PRIVATE\nEOF",
           "echo SHOWN; exec > .env; echo PRIVATE",
           "find . -name .env -exec sed -i s/a/PRIVATE/ {} +",
           "'HOST=PRIVATE' | Out-File -Encoding utf8 .env",
           "@'\nit's PRIVATE\n'@ | Set-Content .env",
       }) {
    expect_left_out("Bash", {{"command", command}});
  }
  expect_left_out("bash", {{"command", "echo PRIVATE > config"}, {"workdir", ".aws"}});
}

TEST_F(NeverReadInGates, AnyScriptStaysWholeOrSaysThatItDidNot) {
  constexpr std::array parts{"echo ",   "sh -c ", "a",    " ",      "'",   "\"", "\\",   "\n",
                             ">",       ".env",   "<<",   "<<<",    "|",   ";",  "$(",   "(",
                             ")",       "#",      "@'\n", "&",      "<",   "退", "tee ", "}",
                             "sed -i ", "`",      "cd ",  "patch ", "+++ "};
  Random random(1);
  std::size_t changed = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string script;
    for (std::size_t left = random.below(24); left > 0; --left) {
      script += parts.at(random.below(parts.size()));
    }
    const gates::GatedCall call = as_sent("Bash", {{"command", script}});
    const std::string sent = text_of(call.arguments.at("command"));
    ASSERT_EQ(sent == script, call.left_out.empty()) << script;
    ASSERT_TRUE(is_utf8(sent)) << script;
    changed += sent == script ? 0 : 1;
  }
  EXPECT_GT(changed, 0);
}

TEST_F(NeverReadInGates, ASearchIsKnownByItsSourcesInAnyLayout) {
  for (const char* result :
       {"a.txt:1:x\n.env:3:HOST=x", "my-app/.env-2-HOST=x", "my app/site.pem:HOST=x",
        R"(C:\app\.env:3:HOST=x)", "Found 1 match\n\napp/.env\nLine 3: HOST=x",
        "---\nFile: .aws/config\nL3: HOST=x", "==> .env <==\nHOST=x", "## **.env** (2 matches)",
        "my app/server.key-3-x", "HEAD:.env:3:HOST=x", "HEAD:app/.env-3-HOST=x",
        "\x1b[35m\x1b[K.env\x1b[m:3:HOST=x", "jev.conf:1:x",
        R"({"data":{"path":{"text":".env"},"lines":"HOST=x"}})",
        "[\n{\"file\": \".env\", \"line\": 3, \"text\": \"HOST=x\"}\n]"}) {
    EXPECT_TRUE(draws_on(result)) << result;
  }
  EXPECT_TRUE(draws_on(json(R"({"matches":{".env":["HOST=x"]}})")));
  EXPECT_TRUE(draws_on("3:HOST=x", {{"pattern", "host"}, {"paths", {"a.txt", ".env"}}}));
  EXPECT_FALSE(draws_on("a.js:3:event.key\nREADME.md:9: copy .env\nsrc/credentials.py:1:x",
                        {{"pattern", ".env"}, {"path", "app"}}));
}

TEST_F(NeverReadInGates, ALinkHidesNothing) {
  std::filesystem::create_symlink("../.env", files.folder / "app/settings");
  std::filesystem::create_symlink(".env.new", files.folder / "future");
  EXPECT_TRUE(draws_on("3:HOST=x", {{"pattern", "host"}, {"path", "app/settings"}}));
  std::filesystem::create_symlink(".env", files.folder / "my notes.txt");
  EXPECT_TRUE(draws_on("my notes.txt-3-HOST=x"));
  EXPECT_TRUE(draws_on("app/settings:3:HOST=x"));
  EXPECT_TRUE(draws_on("File: settings\nL3: HOST=x", {{"pattern", "host"}, {"dir_path", "app"}}));
  expect_left_out("Write", {{"file_path", "app/settings"}, {"content", "PRIVATE"}});
  expect_left_out("Bash", {{"command", "echo PRIVATE > future"}});
}

}  // namespace
}  // namespace jevcore::test
