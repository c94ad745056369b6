#include "settings/settings_table.hpp"

#include "base/text.hpp"
#include "io/url.hpp"

#include <algorithm>
#include <array>
#include <system_error>

namespace jevcore::settings {
namespace {

template <class Target>
bool set_whole(Target& target, std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto number = parse_whole_number(text);
  if (!number || *number < least || *number > most) {
    return false;
  }
  target = Target(*number);
  return true;
}

bool set_cap(std::size_t& cap, std::string_view text) {
  return set_whole(cap, text, 0, 0) || set_whole(cap, text, 2000, 1'000'000'000);
}

bool set_fraction(double& target, std::string_view text) {
  target = parse_decimal(text).value_or(-1);
  return target >= 0 && target <= 1;
}

template <class Target>
bool set_word(Target& target, std::string_view text,
              std::initializer_list<std::pair<std::string_view, Target>> words) {
  const auto found =
      std::ranges::find(words, ascii_lower(text), [](auto& word) { return word.first; });
  if (found != words.end()) {
    target = found->second;
  }
  return found != words.end();
}

/// Anything else could end a header, or is a stray from pasting.
bool is_one_word(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

bool set_route(Config& config, std::string_view text) {
  const auto* const route =
      std::ranges::find(provider::routes, ascii_lower(text), &provider::Route::name);
  config.is_route_named = route != provider::routes.end();
  if (config.is_route_named) {
    config.endpoint.route = *route;
  }
  return config.is_route_named;
}

bool set_key(Config& config, std::string_view text) {
  config.key = text;
  return is_one_word(text);
}

/// For what the report prints. A short key may be a dummy that is also a word in it.
bool holds_key(const Config& config, std::string_view text) {
  return std::ranges::any_of(config.rules.known_keys, [&](const auto& key) {
    return key.size() >= 16 && text.contains(key);
  });
}

/// People paste a base with or without its version, or a whole endpoint. As in the vendors' SDKs,
/// System One's base is without /v1, and the others' have a version.
std::string base_path(std::string_view path, const provider::Codec& codec) {
  path = path.substr(0, path.find_last_not_of('/') + 1);
  const std::string own = codec.url({});
  path.remove_suffix(path.ends_with(own) ? own.size() : 0);
  if (own.starts_with("/v1")) {
    return std::string(path.substr(0, path.size() - (path.ends_with("/v1") ? 3 : 0)));
  }
  const bool has_version = std::ranges::any_of(split(path, "/"), [](std::string_view part) {
    return part.starts_with('v') && part.find_first_of("0123456789") == 1;
  });
  return fmt::format("{}{}", path, has_version ? "" : "/v1");
}

bool set_base_url(Config& config, std::string_view text) {
  const auto url = io::parse_url(std::string(text));
  if (!url || holds_key(config, text) || url->has_credentials || url->has_query_or_fragment) {
    return false;
  }
  provider::Endpoint& endpoint = config.endpoint;
  endpoint.base_url = fmt::format("{}://{}{}", url->scheme, url->authority(),
                                  base_path(url->path, *endpoint.route.codec));
  endpoint.is_loopback = url->is_loopback();
  return url->is_loopback() ? url->scheme == "https" || url->scheme == "http"
                            : url->scheme == "https" &&
                                  endpoint.route.address != provider::Route::Address::loopback;
}

bool set_model(Config& config, std::string_view text) {
  config.endpoint.model = text;
  const auto& keys = config.rules.known_keys;
  return is_one_word(text) && std::ranges::find(keys, text) == keys.end();
}

/// Ollama passes a request for such a name on to its own servers, whatever the report says.
bool set_local_model(Config& config, std::string_view text) {
  const std::string name = ascii_lower(text);
  const bool is_cloud =
      name.contains(":cloud") || name.ends_with("-cloud") || name.contains("-cloud:");
  return set_model(config, text) && !is_cloud;
}

/// Any other id is a chat model, which would be sent the data and could not answer.
bool set_openrouter_model(Config& config, std::string_view text) {
  const auto after = [text](std::string_view prefix) {
    return text.starts_with(prefix) ? text.substr(prefix.size()) : std::string_view{};
  };
  const bool is_version = after("typesafe/jev-").find_first_of("0123456789") == 0;
  return set_model(config, text) &&
         (is_version || !after("jev-").empty() || !after("~typesafe/jev-").empty());
}

bool set_roots(Config& config, std::string_view text) {
  for (const auto entry : split(text, io::path_list_separator)) {
    const io::Path root = io::to_path(trim(entry));
    std::error_code error;
    config.files.roots.push_back(io::real_path(root, error));
    if (!root.is_absolute() || !std::filesystem::is_directory(config.files.roots.back(), error)) {
      return false;
    }
  }
  return !config.files.roots.empty();
}

bool set_store(Config& config, std::string_view text) {
  std::error_code error;
  if (is_utf8(text) && !holds_key(config, text)) {
    config.store = std::filesystem::absolute(io::to_path(text), error);
  }
  return !config.store.empty();
}

bool set_cache_lifetime(Config& config, std::string_view text) {
  std::chrono::seconds lifetime{};
  const bool valid = set_whole(lifetime, text, 0, 100'000'000);
  config.scheduling.cache_lifetime = lifetime;
  return valid;
}

constexpr std::string_view a_key = "the key alone, with no whitespace or control characters";
constexpr std::string_view a_base_url =
    "an https URL (or http on loopback) without credentials, query or fragment";
constexpr std::string_view a_model = "a model id";
constexpr std::string_view a_local_model =
    "a model id that does not end in :cloud or -cloud, which Ollama would send to its cloud";
constexpr std::string_view a_fraction = "a number from 0 to 1";
constexpr std::string_view a_cap = "0, or a whole number from 2000 to 1000000000";

// The route comes first, since it decides which of the others apply.
constexpr auto table = std::to_array<Setting>({
    {"JEV_PROVIDER", "", "The route; when unset, chosen by which key is set",
     "mock, live, openrouter, local, openai or chat", set_route},
    {"TYPESAFE_API_KEY", "", "Key for the live route", a_key, set_key},
    {"TYPESAFE_BASE_URL", "https://api.typesafe.ai", "TypeSafe, or a gateway to it", a_base_url,
     set_base_url},
    {"TYPESAFE_MODEL", "jev-latest", "Model on the live route", a_model, set_model,
     "TYPESAFE_DEFAULT_MODEL"},
    {"OPENROUTER_API_KEY", "", "Key for the openrouter route", a_key, set_key},
    {"OPENROUTER_BASE_URL", "https://openrouter.ai/api", "OpenRouter", a_base_url, set_base_url},
    {"OPENROUTER_MODEL", "jev-latest", "Model on OpenRouter",
     "a Jev id, not a chat model: jev-latest or another jev-*, typesafe/jev-<version>, or "
     "~typesafe/jev-*",
     set_openrouter_model},
    {"JEV_LOCAL_BASE_URL", "http://127.0.0.1:11434", "A System One server on this machine",
     "a URL on localhost, 127.0.0.0/8 or [::1], without credentials, query or fragment",
     set_base_url},
    {"JEV_LOCAL_MODEL", "nimble", "Model on the local route", a_local_model, set_local_model},
    {"OPENAI_API_KEY", "", "Key for the openai route, which only JEV_PROVIDER selects", a_key,
     set_key},
    {"OPENAI_BASE_URL", "https://api.openai.com/v1", "OpenAI, or another server of Decisions",
     a_base_url, set_base_url},
    {"JEV_OPENAI_MODEL", "gpt-6-luna", "Model on the openai route", a_model, set_model},
    {"JEV_CHAT_API_KEY", "", "Key for the chat route, if its server wants one", a_key, set_key},
    {"JEV_CHAT_BASE_URL", "http://127.0.0.1:11434/v1", "A server of chat completions", a_base_url,
     set_base_url},
    {"JEV_CHAT_MODEL", "", "Model on the chat route", a_local_model, set_local_model},
    {"JEV_WORDING", "",
     "How rank and check ask; when unset, plain on local and chat, and full elsewhere",
     "full or plain",
     [](Config& c, std::string_view v) {
       return set_word(c.rules.wording, v,
                       {{"full", judge::Wording::full}, {"plain", judge::Wording::plain}});
     }},
    {"JEV_MIN_CONFIDENCE", "0.7", "Confidence floor for a decided answer", a_fraction,
     [](Config& c, std::string_view v) { return set_fraction(c.rules.policy.min_confidence, v); }},
    {"JEV_MIN_PROBABILITY", "0.6", "Probability floor for a decided answer", a_fraction,
     [](Config& c, std::string_view v) { return set_fraction(c.rules.policy.min_probability, v); }},
    {"JEV_MAX_STATE_CHARS", "0", "Replaces the state caps, unless 0", a_cap,
     [](Config& c, std::string_view v) { return set_cap(c.rules.limits.overrides.state, v); }},
    {"JEV_MAX_QUESTION_CHARS", "0", "Replaces the question caps, unless 0", a_cap,
     [](Config& c, std::string_view v) { return set_cap(c.rules.limits.overrides.questions, v); }},
    {"JEV_MAX_REQUESTS", "500", "Requests that one call may make, retries aside",
     "a whole number from 1 to 1000000",
     [](Config& c, std::string_view v) {
       return set_whole(c.rules.limits.requests_per_call, v, 1, 1'000'000);
     }},
    {"JEV_INPUT_BUDGET", "0", "Input tokens that the process may spend, unless 0",
     "a whole number of tokens",
     [](Config& c, std::string_view v) {
       return set_whole(c.scheduling.input_budget, v, 0, UINT64_MAX);
     }},
    {"JEV_CONCURRENCY", "8", "Requests in flight; when unset, hosted routes widen to 32",
     "a whole number from 1 to 512",
     [](Config& c, std::string_view v) { return set_whole(c.scheduling.concurrency, v, 1, 512); }},
    {"JEV_TIMEOUT_MS", "50000",
     "A tool call's deadline, or a command's for each request; 8000 for gates",
     "a whole number of milliseconds from 1 to 86400000",
     [](Config& c, std::string_view v) {
       return set_whole(c.scheduling.timeout, v, 1, 86'400'000);
     }},
    {"JEV_CACHE_SECONDS", "300", "How long a valid reply is reused; 0 is off",
     "a whole number of seconds from 0 to 100000000", set_cache_lifetime},
    {"JEV_STORE", "", "A file that keeps answers between runs", "the path of a file", set_store},
    {"JEV_FILE_ROOTS", "", "Folders from which the tools may read",
     "absolute paths of folders that exist, separated as in PATH", set_roots},
    {"JEV_ON_UNDECIDED", "ask", "What the safety gate does when it cannot tell",
     "ask, allow or deny",
     [](Config& c, std::string_view v) {
       return set_word(
           c.on_undecided, v,
           {{"ask", OnUndecided::ask}, {"allow", OnUndecided::allow}, {"deny", OnUndecided::deny}});
     }},
    {"JEV_LOG_LEVEL", "warn", "How much goes to stderr", "silent, warn, info or debug",
     [](Config& c, std::string_view v) {
       return set_word(c.log_level, v,
                       {{"silent", LogLevel::silent},
                        {"warn", LogLevel::warn},
                        {"info", LogLevel::info},
                        {"debug", LogLevel::debug}});
     }},
});

}  // namespace

bool Setting::applies_to(const provider::Route& route) const {
  const auto owns = [this](const provider::Route& one) {
    return name == one.key_variable || name == one.url_variable || name == one.model_variable;
  };
  return owns(route) || std::ranges::none_of(provider::routes, owns);
}

Environment::Found Setting::find_in(const Environment& environment) const {
  const auto found = environment.find({name});
  const bool uses_alias = found.value.empty() && !alias.empty() && !environment.get(alias).empty();
  return uses_alias ? environment.find({alias}) : found;
}

std::span<const Setting> settings_table() {
  return table;
}

}  // namespace jevcore::settings
