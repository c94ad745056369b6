#include "cli/complaint.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/invocation.hpp"
#include "output/terminal.hpp"
#include "settings/config.hpp"

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

namespace jevcore::cli {
namespace {

struct ComplaintSetup {
  std::vector<std::string> env_files;
  std::vector<std::string> keys;
  bool wants_json = false;
};

ComplaintSetup& complaint_setup() {
  static ComplaintSetup state;
  return state;
}

std::vector<std::string> keys_to_hide() {
  std::vector<std::string> keys = complaint_setup().keys;
  const auto add = [&](const settings::Environment& environment) {
    std::ranges::move(settings::configured_keys(environment), std::back_inserter(keys));
  };
  add({io::environment_variables()});
  for (const std::string& path : complaint_setup().env_files) {
    // A pipe cannot be read a second time, and might never end.
    if (std::error_code error;
        is_utf8(path) && std::filesystem::is_regular_file(io::to_path(path), error)) {
      add(settings::Environment::of_process(path));
    }
  }
  return keys;
}

/// A key may have been typed in place of an argument or a path.
std::string without_keys(std::string message) {
  for (const std::string& key : keys_to_hide()) {
    constexpr std::string_view marker = "[redacted]";
    for (auto at = message.find(key); at != std::string::npos;
         at = message.find(key, at + marker.size())) {
      message.replace(at, key.size(), marker);
    }
  }
  return message;
}

}  // namespace

void hide_keys_of(std::string env_file) {
  complaint_setup().env_files.push_back(std::move(env_file));
}

void hide_keys(std::vector<std::string> keys) {
  complaint_setup().keys = std::move(keys);
}

void want_json_errors() {
  complaint_setup().wants_json = true;
}

int complain(std::string message) {
  output::ProgressBar::clear();
  io::write(io::Stream::error,
            fmt::format("[jevcore] error: {}\n", printable(without_keys(std::move(message)))));
  return exit_status::failure;
}

int give_up(std::string message) {
  if (complaint_setup().wants_json) {
    io::write(io::Stream::output, printable(dump({{"error", without_keys(message)}})) + "\n");
  }
  return complain(std::move(message));
}

}  // namespace jevcore::cli
