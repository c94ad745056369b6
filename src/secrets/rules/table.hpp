#pragma once

#include "secrets/rules/business.hpp"
#include "secrets/rules/clouds.hpp"
#include "secrets/rules/development.hpp"
#include "secrets/rules/keys.hpp"
#include "secrets/rules/labels.hpp"
#include "secrets/rules/models.hpp"
#include "secrets/rules/settings.hpp"
#include "secrets/rules/unprefixed.hpp"

#include <algorithm>
#include <array>

namespace jevcore::secrets {

template <std::size_t... Sizes>
consteval auto joined(const std::array<Rule, Sizes>&... parts) {
  std::array<Rule, (Sizes + ...)> all{};
  auto next = all.begin();
  ((next = std::ranges::copy(parts, next).out), ...);
  return all;
}

/// Every rule. Where hits overlap the earlier rule names them, so the specific come first.
inline constexpr auto rules = joined(key_rules, model_rules, development_rules, cloud_rules,
                                     business_rules, word_rules, setting_rules, label_rules);

inline constexpr std::size_t first_label_rule = rules.size() - label_rules.size();
inline constexpr std::size_t first_setting_rule = first_label_rule - setting_rules.size();
inline constexpr std::size_t first_word_rule = first_setting_rule - word_rules.size();

}  // namespace jevcore::secrets
