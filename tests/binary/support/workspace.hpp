#pragma once

#include "binary/support/folder.hpp"
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

namespace blackbox {

// A fixture with a file root, a folder beside it, and a provider that shows what was read.
class Workspace : public testing::Test {
protected:
  Workspace() { std::filesystem::create_directory(root); }

  Env env() const { return provider.env({{"JEV_FILE_ROOTS", native(root)}}); }

  // Files in the root, each with its own name in its text.
  void add(const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
      folder.write("root/" + name, "the text of <" + name + ">\n");
    }
  }

  // The names of the files from `add` whose text reached the provider.
  std::set<std::string> sent() const {
    std::set<std::string> names;
    const std::string text = provider.received();
    constexpr std::string_view opening = "the text of <";
    for (size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
      at += opening.size();
      names.insert(text.substr(at, text.find('>', at) - at));
    }
    return names;
  }

  static Json ranking_of(const std::vector<std::string>& paths) {
    return {{"query", "which file?"}, {"paths", paths}};
  }

  static Json checking(const std::string& path) {
    return {{"claim", "It rained."}, {"evidence_path", path}};
  }

  static Json asking_each_of(const std::string& path) {
    return {{"questions", ask_about("")["questions"]}, {"items_path", path}};
  }

  // Every tool refuses the path, names it, gives a reason that fits the pattern, and sends nothing.
  void expect_refused(Host& host, const std::string& path, const std::string& reason) const {
    SCOPED_TRACE(path);
    const size_t before = provider.count();
    const auto explained =
        AllOf(HasSubstr(path.substr(path.find_last_of("/\\") + 1)), mentions(reason));
    EXPECT_THAT(host.failure("jev_check", checking(path)), explained);
    EXPECT_THAT(host.failure("jev_ask", asking_each_of(path)), explained);
    EXPECT_THAT(host.failure("jev_rank", ranking_of({path})), explained);
    EXPECT_EQ(provider.count(), before);
  }

  Folder folder;
  std::string root = folder / "root";
  Provider provider;
};

}  // namespace blackbox
