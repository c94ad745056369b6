#pragma once

#include <string>
#include <vector>

namespace jevcore::cli {

/// Tells `complain` of an env file whose keys it must not print, as it does not the environment's.
/// The file is read only if there is a complaint, unless its keys were given.
void hide_keys_of(std::string env_file);
void hide_keys(std::vector<std::string> keys);

/// One line on stderr. Gives the exit status of a failure.
int complain(std::string message);

/// The complaint that ends a command. After `want_json_errors`, it also goes to stdout as JSON.
int give_up(std::string message);
void want_json_errors();

}  // namespace jevcore::cli
