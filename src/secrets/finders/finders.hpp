#pragma once

#include "secrets/search/rule.hpp"

// The finders that the table of rules can name, beside `find_token`.

namespace jevcore::secrets {

// Those that rely on the rule's pattern (tokens.cpp).

/// Like `find_token`, for a prefix that ordinary names have too: the rest must look random.
Cursor find_random_token(Search& search, const Rule& rule, Excerpt trigger);
/// Like `find_random_token`, except that a long unbroken body need not look random.
Cursor find_sk_token(Search& search, const Rule& rule, Excerpt trigger);
/// Like `find_token` if a group takes part. The pattern may read on without one, so that it does
/// not fail late.
Cursor find_prefixed_group(Search& search, const Rule& rule, Excerpt trigger);
/// The pattern matches straight after the trigger, and the group that takes part is the secret.
Cursor find_group(Search& search, const Rule& rule, Excerpt trigger);
/// The same where the group is a value, perhaps quoted, that may be a reference or a placeholder.
Cursor find_password_group(Search& search, const Rule& rule, Excerpt trigger);
/// For tokens with no prefix: the pattern is sought in each long word that holds the trigger.
Cursor find_in_word(Search& search, const Rule& rule, Excerpt word);

// Those whose trigger is a program, and whose rule lists its flags as the pattern (commands.cpp).

/// The password follows the flag, with or without a space.
Cursor find_password_option(Search& search, const Rule& rule, Excerpt trigger);
/// The password is joined to the flag: after a space comes something else.
Cursor find_joined_option(Search& search, const Rule& rule, Excerpt trigger);
/// The flag takes `name=value; name=value`.
Cursor find_cookie_option(Search& search, const Rule& rule, Excerpt trigger);
/// The flag takes `user:password` or `user%password`.
Cursor find_login_option(Search& search, const Rule& rule, Excerpt trigger);

// Those for settings that a pattern cannot read in linear time, or cannot judge.

Cursor find_private_key(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_key_tail(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_putty_key(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_url_password(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_dsn_password(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_bearer(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_basic(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_secret_data(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_login_call(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_piped_literal(Search& search, const Rule& rule, Excerpt trigger);
Cursor find_piped_password(Search& search, const Rule& rule, Excerpt trigger);

/// Card numbers and IBANs have no trigger, and are sought in the whole text.
void find_payment_numbers(Search& search, const Rule& card, const Rule& iban);

// Those that start from a secret's name. rules/labels.hpp shows an example of each.

Cursor find_fields(Search& search, const Rule& rule, const Label& label);
Cursor find_columns(Search& search, const Rule& rule, const Label& label);
Cursor find_aligned_columns(Search& search, const Rule& rule, const Label& label);
Cursor find_named_number(Search& search, const Rule& rule, const Label& label);
Cursor find_authorization(Search& search, const Rule& rule, const Label& label);
Cursor find_cookies(Search& search, const Rule& rule, const Label& label);
Cursor find_flag(Search& search, const Rule& rule, const Label& label);
Cursor find_block(Search& search, const Rule& rule, const Label& label);
Cursor find_list(Search& search, const Rule& rule, const Label& label);
Cursor find_element(Search& search, const Rule& rule, const Label& label);
Cursor find_pair(Search& search, const Rule& rule, const Label& label);
Cursor find_described(Search& search, const Rule& rule, const Label& label);
Cursor find_assignment(Search& search, const Rule& rule, const Label& label);
Cursor find_argument(Search& search, const Rule& rule, const Label& label);
Cursor find_directive(Search& search, const Rule& rule, const Label& label);
Cursor find_sentence(Search& search, const Rule& rule, const Label& label);
Cursor find_nearby(Search& search, const Rule& rule, const Label& label);

}  // namespace jevcore::secrets
