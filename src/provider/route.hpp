#pragma once

#include "egress/report.hpp"
#include "provider/codec.hpp"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::provider {

/// A way to reach a model. Routes differ only in this data.
struct Route {
  enum class Key { none, optional, required };
  enum class Address { nowhere, loopback, hosted, either };

  std::string_view name;
  /// The mock shows its requests as System One's.
  const Codec* codec = &system_one_codec;
  Address address = Address::nowhere;
  Key key = Key::none;
  /// The settings that belong to the route; empty where it has none.
  std::string_view key_variable;
  std::string_view url_variable;
  std::string_view model_variable;
  /// Its key alone selects it. Keys that people export for other programs must not.
  bool is_chosen_by_key = false;
  /// It serves Jev, which takes structured instructions and states its confidence as we define it.
  bool is_jev = false;
  /// Any model may be behind it, whatever its name, so it gets plain wording and known cases.
  bool has_unknown_model = false;
  /// Its probabilities are a chat model's raw ones.
  bool is_uncalibrated = false;
  /// The most options that a question may have.
  std::size_t most_options = 255;
  /// The most questions in a pack. Ollama takes 64, and vLLM 200.
  std::size_t most_packed = egress::most_packed_questions;

  bool is_mock() const { return address == Address::nowhere; }
};

inline constexpr Route mock_route{.name = "mock", .is_jev = true};
inline constexpr Route live_route{.name = "live",
                                  .address = Route::Address::hosted,
                                  .key = Route::Key::required,
                                  .key_variable = "TYPESAFE_API_KEY",
                                  .url_variable = "TYPESAFE_BASE_URL",
                                  .model_variable = "TYPESAFE_MODEL",
                                  .is_chosen_by_key = true,
                                  .is_jev = true};
inline constexpr Route openrouter_route{.name = "openrouter",
                                        .address = Route::Address::hosted,
                                        .key = Route::Key::required,
                                        .key_variable = "OPENROUTER_API_KEY",
                                        .url_variable = "OPENROUTER_BASE_URL",
                                        .model_variable = "OPENROUTER_MODEL",
                                        .is_chosen_by_key = true,
                                        .is_jev = true};
inline constexpr Route local_route{.name = "local",
                                   .address = Route::Address::loopback,
                                   .url_variable = "JEV_LOCAL_BASE_URL",
                                   .model_variable = "JEV_LOCAL_MODEL",
                                   .has_unknown_model = true,
                                   .most_packed = 64};
inline constexpr Route openai_route{.name = "openai",
                                    .codec = &decisions_codec,
                                    .address = Route::Address::hosted,
                                    .key = Route::Key::required,
                                    .key_variable = "OPENAI_API_KEY",
                                    .url_variable = "OPENAI_BASE_URL",
                                    .model_variable = "JEV_OPENAI_MODEL",
                                    .most_packed = 200};
/// Servers report the probabilities of at most 20 tokens.
inline constexpr Route chat_route{.name = "chat",
                                  .codec = &chat_codec,
                                  .address = Route::Address::either,
                                  .key = Route::Key::optional,
                                  .key_variable = "JEV_CHAT_API_KEY",
                                  .url_variable = "JEV_CHAT_BASE_URL",
                                  .model_variable = "JEV_CHAT_MODEL",
                                  .has_unknown_model = true,
                                  .is_uncalibrated = true,
                                  .most_options = 20,
                                  .most_packed = 1};

/// With no route named, the first that is chosen by its key, and has it, is taken.
inline constexpr std::array routes{mock_route,  live_route,   openrouter_route,
                                   local_route, openai_route, chat_route};

inline constexpr std::string_view mock_model = "mock/jev-synthetic";

/// A route, with its settings.
struct Endpoint {
  Route route = mock_route;
  std::string base_url;
  std::string model{mock_model};
  /// Every configured key, since a provider's error may echo one.
  std::vector<std::string> known_keys;
  bool is_loopback = false;

  /// A hosted route counts as leaving even on loopback, where a gateway passes it on.
  bool is_local() const { return is_loopback && route.address != Route::Address::hosted; }
  egress::Reach reach() const {
    const egress::Reach sending = is_local() ? egress::Reach::local : egress::Reach::on;
    return route.is_mock() ? egress::Reach::off : sending;
  }
  /// The base URL without a final /v1, beside which servers have their other paths.
  std::string root_url() const {
    return base_url.substr(0, base_url.size() - (base_url.ends_with("/v1") ? 3 : 0));
  }
};

}  // namespace jevcore::provider
