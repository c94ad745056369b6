#include "tools/pages.hpp"

#include "input/fields.hpp"
#include "tools/json_parts.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace jevcore::tools {
namespace {

/// Removes the fields that say what the call spent.
Json take_spending(Json& result) {
  Json spending;
  for (const char* key : {"latencyMs", "usage", "egress"}) {
    append(spending, key, std::move(result.at(key)));
    result.erase(key);
  }
  return spending;
}

/// A later page sends nothing, so that the receipts of all pages add up to the call's.
void zero_spending(Json& spending) {
  spending["egress"]["redactions"].clear();
  for (Json& field : spending) {
    for (Json& value : field) {
      if (value.is_number()) {
        value = 0;
      }
    }
  }
}

/// The JSON of each page. The second is at `next_offset`.
std::vector<std::string> write_pages(Json result, std::size_t next_offset) {
  constexpr std::size_t next_offset_bytes = 40;
  Json spending = take_spending(result);
  const std::size_t taken = std::min(most_result_bytes, dump(spending).size() + next_offset_bytes);
  std::vector<Json> parts = divide_record(std::move(result), most_result_bytes - taken);
  std::vector<std::string> pages;
  for (Json& part : parts) {
    if (&part != &parts.back()) {
      append(part, "nextOffset", next_offset++);
    }
    part.update(spending);
    pages.push_back(dump(std::exchange(part, {})));
    zero_spending(spending);
  }
  return pages;
}

}  // namespace

Result<PageRequest> take_page_request(std::string_view tool, Json& arguments) {
  JEV_CHECK(input::Field(&arguments, "", {}).require_object());
  PageRequest request{.call = std::hash<std::string_view>()(tool)};
  for (auto& [name, value] : arguments.get_ref<Json::object_t&>()) {
    input::Field field(&value, name, {});
    if (!field.is_filled()) {
      continue;
    }
    if (name != "offset") {
      // A sum, as the arguments may come in another order.
      request.call += (std::hash<std::string>()(name) | 1U) * std::hash<Json>()(value);
    } else if (const auto offset = field.positive_integer()) {
      request.offset = *offset;
    } else if (dump(value) != "0") {
      return fail("offset must be the nextOffset of an earlier result, or be left out");
    }
  }
  if (arguments.contains("offset")) {
    // Erasing would copy the arguments that follow it.
    Json others = Json::object();
    for (auto& [name, value] : arguments.get_ref<Json::object_t&>()) {
      if (name != "offset") {
        append(others, name, std::move(value));
      }
    }
    arguments = std::move(others);
  }
  return request;
}

Result<Json> Pages::first(std::size_t call, Result<Json> outcome) {
  if (!outcome) {
    constexpr std::size_t widest_escape = 6;
    return fail("{}", shorten(outcome.error().message, most_result_bytes / widest_escape));
  }
  if (const std::string whole = dump(*outcome); whole.size() <= most_result_bytes) {
    return written_as(whole);
  }
  std::vector<std::string> pages = write_pages(std::move(*outcome), last_offset_ + 1);
  if (std::ranges::max_element(pages, {}, &std::string::size)->size() > most_result_bytes) {
    return fail(
        "the call ran, but a name in its result is too long for a page of 40,000 bytes; shorten "
        "the questions' ids and labels");
  }
  for (std::string& page : std::span(pages).subspan(1)) {
    page.shrink_to_fit();
    kept_bytes_ += page.size();
    kept_.push_back({{call, ++last_offset_}, std::move(page)});
  }
  while (kept_bytes_ > most_kept_bytes_ && kept_.size() >= pages.size()) {
    kept_bytes_ -= kept_.front().json.size();
    kept_.pop_front();
  }
  return written_as(pages.front());
}

Result<Json> Pages::later(const PageRequest& request) const {
  const auto page = std::ranges::find(kept_, request.offset,
                                      [](const Kept& kept) { return kept.request.offset; });
  if (page == kept_.end() || page->request.call != request.call) {
    return fail(
        "no page is kept at offset {} for these arguments; give a nextOffset with the very "
        "arguments that it came from, or leave offset out to run the call again",
        request.offset);
  }
  return written_as(page->json);
}

}  // namespace jevcore::tools
