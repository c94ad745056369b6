#pragma once

#include "secrets/rules/business.hpp"
#include "secrets/rules/clouds.hpp"
#include "secrets/rules/development.hpp"
#include "secrets/rules/keys.hpp"
#include "secrets/rules/labels.hpp"
#include "secrets/rules/models.hpp"
#include "secrets/rules/settings.hpp"
#include "secrets/rules/unprefixed.hpp"
#include "secrets/scanner.hpp"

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

/// No trigger leads to this rule: the scanner uses it for what any other finds in decoded text.
inline constexpr auto view_rules = std::to_array<Rule>({
    {encoded_rule, "Any secret, once its base64 is decoded", "", "",
     "ZXhwb3J0IERCX1BBU1NXT1JEPXN3b3JkZmlzaA==", "ZXhwb3J0IERCX0hPU1Q9ZGIuZXhhbXBsZQ==", nullptr},
});

/// Known by their form alone, wherever they stand, so they need not be remembered.
inline constexpr auto data_rules = std::to_array<Rule>({
    {"card-number", "Payment cards", "", "", "{C}", "4000 1234 1234 1235", nullptr},
    {"iban", "IBANs", "", "", "{I}", "DE00 1234 1234 1234 1234 12", nullptr},
    {binary_rule, "Pictures and other long base64 that is not text", "", "", "{b1200}", "{b800}",
     nullptr},
});

/// Every rule. Where hits overlap the earlier rule names them, so the specific come first.
inline constexpr auto rules =
    joined(key_rules, model_rules, development_rules, cloud_rules, business_rules, word_rules,
           data_rules, setting_rules, label_rules, view_rules);

inline constexpr std::size_t first_label_rule =
    rules.size() - view_rules.size() - label_rules.size();
inline constexpr std::size_t first_setting_rule = first_label_rule - setting_rules.size();
inline constexpr std::size_t first_data_rule = first_setting_rule - data_rules.size();
inline constexpr std::size_t first_word_rule = first_data_rule - word_rules.size();

}  // namespace jevcore::secrets
