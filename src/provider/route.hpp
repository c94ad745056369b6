#pragma once

#include "egress/report.hpp"

#include <array>
#include <string_view>

namespace jevcore::provider {

/// A way to reach a model. Routes differ only in this data.
struct Route {
  std::string_view name;
  egress::Reach reach = egress::Reach::off;
  /// The settings that belong to the route; empty where it has none.
  std::string_view key_variable;
  std::string_view url_variable;
  std::string_view model_variable;

  bool is_mock() const { return reach == egress::Reach::off; }
  bool is_local() const { return reach == egress::Reach::local; }
};

inline constexpr Route mock_route{"mock"};
inline constexpr Route live_route{"live", egress::Reach::on, "TYPESAFE_API_KEY",
                                  "TYPESAFE_BASE_URL", "TYPESAFE_MODEL"};
inline constexpr Route openrouter_route{"openrouter", egress::Reach::on, "OPENROUTER_API_KEY",
                                        "OPENROUTER_BASE_URL", "OPENROUTER_MODEL"};
inline constexpr Route local_route{"local", egress::Reach::local, "", "JEV_LOCAL_BASE_URL",
                                   "JEV_LOCAL_MODEL"};

/// With no route named, the first whose key is set is chosen.
inline constexpr std::array routes{mock_route, live_route, openrouter_route, local_route};

inline constexpr std::string_view mock_model = "mock/jev-synthetic";
inline constexpr std::string_view system_one_path = "/v1/systemone";

}  // namespace jevcore::provider
