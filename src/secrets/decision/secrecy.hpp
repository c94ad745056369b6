#pragma once

#include "secrets/text/cursor.hpp"

#include <string_view>

namespace jevcore::secrets {

/// What a name says of the value under it. The higher, the less the value itself has to show.
enum class Secrecy {
  none,
  possible,    ///< `key`, `signature`: a secret only if long and random.
  number,      ///< `pin`, `cvv`, `ssn`: the same, or if it is a number.
  token,       ///< `token`, `auth`, `pass`: as often a lexer's token, a mode or a count.
  credential,  ///< `api_key`, `access_token`, `client_secret`.
  password,    ///< Chosen by a person, so it may be a word, a number or a phrase.
};

Secrecy secrecy_of(std::string_view name);

/// Whether a name from the table of languages is a word by itself where it stands.
bool is_whole_word(Excerpt name);

/// The same for the whole name of a record's field or a table's column, which may be any text.
Secrecy field_secrecy(std::string_view name);

/// Whether the value under a field, header, variable or flag of this name is likely a secret.
bool is_secret_name(std::string_view name);

bool names_several_passwords(std::string_view name);

/// Whether `name` is that of a fact about something: its `type`, `status` or `user`.
bool names_a_fact(std::string_view name);

/// Whether `word` makes a credential of the `key` or `token` after it, as in "API key".
bool qualifies_secret(std::string_view word);

/// Text that every English name of a password, token or key holds, in lower case.
inline constexpr std::string_view name_triggers =
    "_pw|.pw|-pw| pw|pass|pwd|psw|psk|secret|token|key|auth|cred|cookie|sess|sig|salt|pepper|"
    "mnemonic|phrase|_pat|jwt|bearer|hmac|totp|_sid|.sid|_dsn|license|webhook|"
    "code=|_code|-code|csrf|xsrf|login|dockerc";

/// A trigger takes three bytes, so `pw` is one with each of these. The last begin wide characters.
inline constexpr std::string_view signs_after_pw = " \t\r\n:=\"'>,;|\xe3\xeb\xef";

/// Services whose name alone may label a key, parted by spaces. Each is a trigger too.
// NOLINTNEXTLINE(modernize-avoid-c-arrays): a WordSet is sized by its literal.
inline constexpr char vendor_names[] =
    "adafruit airtable algolia asana bitbucket bittrex browserstack cloudflare cloudinary codecov "
    "cohere coinbase confluent contentful coveralls datadog deepgram deepl discord dropbox etsy "
    "fastly finnhub flickr freshbooks gitter heroku hubspot intercom kraken kucoin launchdarkly "
    "linkedin linode mailchimp mailgun mailjet mapbox mattermost messagebird mistral netlify "
    "newrelic okta openai openweather pagerduty postmark rapidapi rollbar saucelabs sendbird "
    "sendgrid shodan snyk sonar sonarqube squarespace stripe sumologic travis trello twilio twitch "
    "twitter typeform vercel virustotal vultr wakatime zendesk";

}  // namespace jevcore::secrets
