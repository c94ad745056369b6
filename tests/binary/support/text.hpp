// Test material, and ways to look at text.
#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace blackbox {

using Json = nlohmann::json;
using namespace std::chrono_literals;
using testing::AllOf;
using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

// The keys have no telling shape, so only knowing their value can hide them.
std::string typesafe_key();
std::string openrouter_key();
// A secret that is known by its shape alone.
std::string github_token();

std::string repeated(std::string_view text, size_t times);
// Numbered lines of about 50 characters, no two alike.
std::string prose(int lines);
std::vector<std::string> lines_of(const std::string& text);

// Matches text that holds the lower-case extended regular expression, in any letter case.
testing::Matcher<std::string> mentions(const std::string& pattern);

}  // namespace blackbox
