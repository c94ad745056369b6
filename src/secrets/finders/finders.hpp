#pragma once

#include "secrets/rule.hpp"

// The finders of settings that a pattern cannot read in linear time, or cannot judge.

namespace jevcore::secrets {

std::size_t find_private_key(Search& search, const Rule& rule, Span trigger);
std::size_t find_putty_key(Search& search, const Rule& rule, Span trigger);
std::size_t find_url_password(Search& search, const Rule& rule, Span trigger);
std::size_t find_dsn_password(Search& search, const Rule& rule, Span trigger);
std::size_t find_bearer(Search& search, const Rule& rule, Span trigger);
std::size_t find_basic(Search& search, const Rule& rule, Span trigger);
std::size_t find_secret_data(Search& search, const Rule& rule, Span trigger);
std::size_t find_columns(Search& search, const Rule& rule, Span trigger);
std::size_t find_login_call(Search& search, const Rule& rule, Span trigger);
std::size_t find_piped_password(Search& search, const Rule& rule, Span trigger);

/// For these three the trigger is a program, and the rule's `pattern` lists its flags.
/// The password follows the flag, with or without a space.
std::size_t find_password_option(Search& search, const Rule& rule, Span trigger);
/// The password is joined to the flag: after a space comes something else.
std::size_t find_joined_option(Search& search, const Rule& rule, Span trigger);
/// The flag takes `user:password` or `user%password`.
std::size_t find_login_option(Search& search, const Rule& rule, Span trigger);

}  // namespace jevcore::secrets
