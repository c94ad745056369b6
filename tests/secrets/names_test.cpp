#include "secrets/decision/secrecy.hpp"

#include <gtest/gtest.h>

namespace jevcore::secrets {
namespace {

TEST(Names, SecretsAreKnownInAnySpelling) {
  for (const char* name : {"password",
                           "Password",
                           "PASSWD",
                           "pwd",
                           "db_pass",
                           "userPassword",
                           "passWord",
                           "password2",
                           "password_2",
                           "MYSQLPASS",
                           "password_confirmation",
                           "passphrase",
                           "token",
                           "accessToken",
                           "refresh-token",
                           "GITHUB_TOKEN",
                           "apiKey",
                           "APIKey",
                           "apikey",
                           "API Key",
                           "x-api-key",
                           "authorization",
                           "Proxy-Authorization",
                           "client_secret",
                           "SecretAccessKey",
                           "SECRET_KEY_BASE",
                           "private_key",
                           "client-key-data",
                           "cookie",
                           "Set-Cookie",
                           "credentials",
                           "auth",
                           "_authToken",
                           "spring.datasource.password",
                           "STRIPE_KEY",
                           "密码",
                           "数据库密码",
                           "访问令牌",
                           "Password (temporary)",
                           " password"}) {
    EXPECT_TRUE(is_secret_name(name)) << name;
  }
}

TEST(Names, LookalikesAreNot) {
  for (const char* name : {"",
                           "author",
                           "authority",
                           "max_tokens",
                           "tokens",
                           "token_count",
                           "token_type",
                           "tokenizer",
                           "eos_token",
                           "next_page_token",
                           "passenger",
                           "bypass",
                           "compass",
                           "boarding_pass",
                           "secretary",
                           "secret_name",
                           "password_policy",
                           "has_secret",
                           "key",
                           "monkey",
                           "keyboard",
                           "primary_key",
                           "PRIMARY_KEY",
                           "public_key",
                           "api_key_id",
                           "resenha",
                           "pin_count",
                           "session",
                           "密码长度",
                           "How do I reset my password"}) {
    EXPECT_FALSE(is_secret_name(name)) << name;
  }
}

}  // namespace
}  // namespace jevcore::secrets
