#pragma once

#include "jevcore/answers.hpp"
#include "judge/rules.hpp"

#include <optional>
#include <span>
#include <string>

namespace jevcore::judge {

/// What Jev made of a claim against one window of evidence. With an error, a number is absent.
struct Reading {
  Lines lines;
  std::optional<double> supports;
  std::optional<double> contradicts;
  std::optional<double> sufficient;
  std::string error;
};

/// The finding over all of a claim's windows, which come in the order of the text.
Finding combine_readings(std::span<const Reading> readings, const Policy& policy);

}  // namespace jevcore::judge
