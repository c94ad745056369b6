#pragma once

#include "secrets/decision/field.hpp"
#include "secrets/finders/finders.hpp"

#include <array>

namespace jevcore::secrets {

/// Secrets known by the name before them. The first rule that reads on past the name ends the
/// search.
inline constexpr auto label_rules = std::to_array<Rule>({
    {field_rule, "The fields of a JSON record, also within a line of text", "", "",
     R"(sent {"credentials": {"type": "code", "code": "«{a12}»"}})",
     R"({"auth": {"method": "oauth", "attempts": 9}})", nullptr, find_fields},
    {column_rule, "Columns of CSV, tables and `INSERT` statements", "", "",
     "user,password,role\nana,«{a12}»,admin", "user,password,role\nana,,admin", nullptr,
     find_columns},
    {aligned_column_rule, "Columns of a table that only spaces align", "", "",
     "USER  PASSWORD\nana   «{a12}»", "USER  PASSWORD\nana   expired", nullptr,
     find_aligned_columns},
    {"personal-number", "PINs, cards' security codes and national id numbers", "", "",
     "my SSN is «{d3} {d2} {d4}», thanks", "pin: 13", nullptr, find_named_number},
    {"authorization", "`Authorization` headers of any scheme", "", "",
     "Authorization: Token «{h40}»", "Authorization: Bearer $TOKEN", nullptr, find_authorization},
    {"cookie", "Cookies", "", "", "Cookie: theme=dark; _app=«{a32}»; lang=en",
     "Set-Cookie: theme=dark; Path=/", nullptr, find_cookies},
    {"secret-flag", "Command-line flags", "", "", "deploy --token «{a20}» --force",
     "deploy --token TOKEN --max-tokens=4096", nullptr, find_flag},
    {"secret-block", "YAML block values", "", "", "password: |\n  «{a20}\n  {a20}»\nuser: app",
     "password: |\n  ${DB_PASSWORD}", nullptr, find_block},
    {"secret-list", "Lists under a secret's name", "", "", R"(api_keys: ["«{a32}»"])",
     R"(keys: ["name", "email"])", nullptr, find_list},
    {"secret-element", "XML elements", "", "", "<password>«{a12}»</password>",
     "<password>${env.PASSWORD}</password>", nullptr, find_element},
    {"secret-pair", "Name and value pairs in YAML, JSON, XML and Terraform", "", "",
     "- name: DB_PASSWORD\n  value: «{a12}»", "- name: DB_PASSWORD\n- name: HOST\n  value: db1",
     nullptr, find_pair, true},
    {"secret-default", "The `value` or `default` inside a secret's description", "", "",
     "AdminPassword:\n  Default: «{a12}»", "AdminPassword:\n  Type: String", nullptr,
     find_described},
    {"secret-assignment",
     "Assignments in shells, config files, code, headers, queries and connection strings", "", "",
     R"(export DB_PASSWORD="«{a12}»")", "token = lexer.next_token()", nullptr, find_assignment},
    {"secret-argument", "Arguments of setters, and defaults of lookups", "", "",
     "define('DB_PASSWORD', '«{a12}»');", R"(fields = ("password", "email"))", nullptr,
     find_argument},
    {directive_rule, "A name and its value, as in netrc, Dockerfiles and `redis.conf`", "", "",
     "machine example.com login ana password «{a12}»", "the password policy", nullptr,
     find_directive},
    {"stated-secret", "Sentences that state a secret", "", "",
     "The password for staging is «{a12}».", "The password is incorrect.", nullptr, find_sentence,
     true},
    {"nearby-secret", "A generated value or a strong password a few words from a secret's name", "",
     "", "Set-Item Env:API_KEY -Value '«{a32}»'", "API key revoked, request id {h32}", nullptr,
     find_nearby, true},
});

}  // namespace jevcore::secrets
