#include "secrets/rules/table.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <span>
#include <sstream>

namespace jevcore::secrets {
namespace {

constexpr const char* manual_path = JEVCORE_SOURCE_DIR "/docs/internals/redaction-rules.md";
constexpr std::string_view list_opening = "<!-- Written by tests/redaction/list-rules -->\n";
constexpr std::string_view list_closing = "<!-- End of the list -->";

/// A Markdown table with one row for each thing covered, in alphabetical order.
std::string table_of(std::string_view heading, std::span<const Rule> part) {
  const auto precedes = [](std::string_view a, std::string_view b) {
    return std::ranges::lexicographical_compare(a, b, {}, to_lower, to_lower);
  };
  std::map<std::string_view, std::string, decltype(precedes)> rows;
  for (const Rule& rule : part) {
    std::string& names = rows[rule.covers];
    names.append(names.empty() ? "`" : ", `").append(rule.name).append("`");
  }
  std::ostringstream table;
  table << "\n| " << heading << " (" << rows.size() << ") | Rules |\n|---|---|\n";
  for (const auto& [covers, names] : rows) {
    table << "| " << covers << " | " << names << " |\n";
  }
  return table.str();
}

TEST(Manual, ListsTheRules) {
  const std::span all(rules);
  const std::string list =
      table_of("Keys and hashes", all.first(key_rules.size())) +
      table_of("Settings", all.subspan(first_setting_rule)) +
      table_of("Data", all.subspan(first_data_rule, data_rules.size())) +
      table_of("Services", all.first(first_data_rule).subspan(key_rules.size())) + "\n";

  std::string manual = (std::ostringstream() << std::ifstream(manual_path).rdbuf()).str();
  ASSERT_TRUE(manual.contains(list_opening) && manual.contains(list_closing));
  const std::size_t begin = manual.find(list_opening) + list_opening.size();
  const std::size_t length = manual.find(list_closing) - begin;

  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets the environment.
  if (std::getenv("JEVCORE_REWRITE_MANUAL") != nullptr) {
    ASSERT_TRUE(std::ofstream(manual_path) << manual.replace(begin, length, list));
    return;
  }
  EXPECT_EQ(manual.substr(begin, length), list) << "Run tests/redaction/list-rules.";
}

}  // namespace
}  // namespace jevcore::secrets
