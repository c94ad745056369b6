// What only Windows has. `conan/release windows` runs these under wine.
#include "binary/support/workspace.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace blackbox {
namespace {

class Windows : public Workspace {
protected:
  void SetUp() override {
    if (secure_getenv("JEVCORE_TEST_DRIVE") == nullptr) {
      GTEST_SKIP() << "for the Windows build";
    }
  }

  // JEVCORE_TEST_GIT is the folder of a git.exe built from support/windows_git.c.
  static std::string git_folder() {
    const char* path = secure_getenv("JEVCORE_TEST_GIT");
    return path != nullptr ? path : throw std::runtime_error("set JEVCORE_TEST_GIT");
  }

  void make_repository(const std::string& name) const {
    folder.write("root/" + name + "/.git/HEAD", "");
    folder.write("root/" + name + "/.git/objects/none", "");
  }

  // The registry keeps a certificate as properties: its hash (3), then its bytes (32).
  static void add_to_root_store(const Authority& authority, const std::string& der_file) {
    std::string pem_file = authority.file().substr(native("").size());
    std::ranges::replace(pem_file, '\\', '/');
    run_tool("openssl", {.args = {"x509", "-in", pem_file, "-outform", "DER", "-out", der_file}});
    std::string hash = run_tool("sha1sum", {.args = {der_file}}).substr(0, 40);
    std::ranges::transform(hash, hash.begin(), toupper);
    const std::string bytes = run_tool("basenc", {.args = {"--base16", "--wrap=0", der_file}});
    const auto property = [](size_t id, const std::string& hex) {
      std::string head;
      for (const size_t number : {id, size_t{1}, hex.size() / 2}) {
        for (const int shift : {4, 0, 12, 8, 20, 16, 28, 24}) {
          head += "0123456789abcdef"[(number >> shift) % 16];
        }
      }
      return head + hex;
    };
    const std::string key = R"(HKLM\Software\Microsoft\SystemCertificates\Root\Certificates\)";
    run_tool("wine", {.args = {"reg", "add", key + hash, "/v", "Blob", "/t", "REG_BINARY", "/d",
                               property(3, hash) + property(32, bytes)}});
  }
};

TEST_F(Windows, UnicodeRootsAreSeparatedBySemicolons) {
  folder.write("文档 一/笔记😀.txt", "odds=95");
  const std::string second = folder.write("Ünïcode/файл.txt", "against=95");
  const std::string roots = native(folder / "文档 一") + ";" + native(folder / "Ünïcode") + "\\";
  Host host(provider.env({{"JEV_FILE_ROOTS", roots}}));

  EXPECT_EQ(host.result("jev_rank", ranking_of({"*.txt"}))["ranking"][0]["path"], "笔记😀.txt");
  EXPECT_EQ(host.result("jev_check", checking("笔记😀.txt"))["verdict"], "supported");
  EXPECT_EQ(host.result("jev_check", checking(native(second)))["verdict"], "contradicted");
}

TEST_F(Windows, OneFileUnderManySpellingsIsReadOnce) {
  add({"Docs/Note.txt"});
  Json result =
      Host(env()).result("jev_rank", ranking_of({"Docs/Note.txt", "DOCS\\note.TXT", "docs\\*.txt",
                                                 "z:" + root + "/docs/note.txt"}));
  EXPECT_EQ(result["total"], 1);
  EXPECT_EQ(result["ranking"][0]["path"], "Docs/Note.txt");
}

TEST_F(Windows, OtherSpellingsDoNotOpenWhatIsNeverRead) {
  add({"site.pem", ".ssh/config", "credentials.json"});
  Host host(env());
  for (const char* path :
       {"SITE.PEM", "site.pem.", "site.pem ", "site.pem::$DATA", ".SSH\\config", ".ssh.\\config"}) {
    EXPECT_THAT(host.failure("jev_check", checking(path)), mentions("never")) << path;
  }

  const std::string listing =
      run_tool("wine", {.args = {"cmd", "/c", "dir", "/x", "credentials.json"}, .directory = root});
  const std::string short_name = listing.substr(listing.find("CRED~"), 12);
  EXPECT_THAT(host.failure("jev_check", checking(short_name)), mentions("never"));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(Windows, DevicesAndPathsOutsideTheRootAreRefused) {
  add({"../outside.txt"});
  const std::string outside = native(folder / "outside.txt");
  Host host(env());
  for (const std::string& path : std::vector<std::string>{
           "NUL", "con", "CONIN$", R"(\\.\NUL)", R"(..\outside.txt)", R"(\\?\)" + outside,
           outside.substr(2), R"(Z:..\outside.txt)", R"(C:\windows\win.ini)"}) {
    EXPECT_THAT(host.failure("jev_check", checking(path)), mentions("cannot")) << path;
  }
  EXPECT_EQ(provider.count(), 0);
}

// Wine shows these links as Windows shows junctions: as folders whose real place is elsewhere.
TEST_F(Windows, AWalkDoesNotFollowJunctions) {
  add({"docs/a.txt", "../outside/b.txt"});
  std::filesystem::create_directory_symlink(root, root + "/docs/loop");
  std::filesystem::create_directory_symlink(folder / "outside", root + "/out");
  Host host(env());

  EXPECT_EQ(host.result("jev_rank", ranking_of({"."}))["total"], 1);
  expect_refused(host, "out\\b.txt", "jev_file_roots");
  EXPECT_THAT(sent(), ElementsAre("docs/a.txt"));
}

TEST_F(Windows, VariableNamesHaveNoCase) {
  Host host(Env{{"Jev_Max_State_Chars", "many"}});
  EXPECT_EQ(host.process.wait(), 2);
  EXPECT_THAT(host.process.err, HasSubstr("JEV_MAX_STATE_CHARS"));
}

TEST_F(Windows, ArgumentsAreUnicodeAndTheStreamsAreBytes) {
  const Outcome outcome =
      run({.args = {"check", "--claim", "下雨了 😀 *", "--evidence", "-", "--dry-run"}},
          "before\x1A and after");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("下雨了 😀 *"), HasSubstr("and after")));
  EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("\r")));
}

TEST_F(Windows, GitIsAskedWithoutTheKeys) {
  add({"项目 & 一/a.txt", "项目 & 一/日志.log", "项目 & 一/build/out.txt"});
  make_repository("项目 & 一");
  folder.write("root/项目 & 一/.git/listing", std::string("日志.log") + '\0' + "build/" + '\0');
  Host(env() + Env{{"WINEPATH", native(git_folder())}}).result("jev_rank", ranking_of({"."}));
  EXPECT_THAT(sent(), ElementsAre("项目 & 一/a.txt"));
}

TEST_F(Windows, GitIsNotTakenFromTheWorkingDirectory) {
  add({"project/a.txt"});
  make_repository("project");
  folder.write("root/project/.git/listing", "");
  Host host(Launch{.env = env() + Env{{"WINEPATH", "."}}, .directory = git_folder()});
  EXPECT_THAT(host.failure("jev_rank", ranking_of({"."})), HasSubstr("git is not on PATH"));
}

TEST_F(Windows, TheSystemsRootStoreIsTrustedUnlessAnotherIsNamed) {
  const Authority authority;
  const Authority stranger;
  const Provider secure(judged, authority.issue());
  EXPECT_THAT(Host(secure.env()).failure("jev_ask", ask_about("text")), mentions("certificate"));

  add_to_root_store(authority, folder / "authority.der");
  EXPECT_EQ(Host(secure.env()).result("jev_ask", ask_about("odds=91"))["answers"]["q"]["noul"],
            0.91);
  EXPECT_THAT(
      Host(secure.env({{"SSL_CERT_FILE", stranger.file()}})).failure("jev_ask", ask_about("text")),
      mentions("certificate"));
}

}  // namespace
}  // namespace blackbox
