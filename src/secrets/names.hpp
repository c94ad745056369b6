#pragma once

#include <string_view>

namespace jevcore::secrets {

/// What a name says of the value under it. The higher, the less the value itself has to show.
enum class Secrecy {
  none,
  possible,    ///< `key`, `signature`: a secret only if long and random.
  token,       ///< `token`, `auth`, `pass`: as often a lexer's token, a mode or a count.
  credential,  ///< `api_key`, `access_token`, `client_secret`.
  password,    ///< Chosen by a person, so it may be a word, a number or a phrase.
};

Secrecy secrecy_of(std::string_view name);

/// Whether `word` makes a credential of the `key` or `token` after it, as in "API key".
bool qualifies_secret(std::string_view word);

/// Text that every secret's name holds, in lower case.
inline constexpr std::string_view name_triggers =
    "pass|pwd|psw|_pw|.pw|-pw| pw|pw:|pw=|pw "
    "|pw\"|psk|secret|token|key|auth|cred|cookie|sess|sig|salt|pepper|"
    "mnemonic|phrase|pin:|pin=|pin |_pin|_pat|jwt|bearer|hmac|otp|_sid|.sid|_dsn|license|webhook|"
    "code=|_code|-code|csrf|xsrf|login|dockerc|密码|密碼|口令|密钥|秘钥|密鑰|金鑰|私钥|令牌|凭证|"
    "凭据|授权码|"
    "密匙";

}  // namespace jevcore::secrets
