#pragma once

#include "settings/config.hpp"

#include <string>
#include <vector>

namespace jevcore::probe {

/// The names of the models that the route's server offers, fit to show. None if it does not say.
std::vector<std::string> list_models(const settings::Config& config);

}  // namespace jevcore::probe
