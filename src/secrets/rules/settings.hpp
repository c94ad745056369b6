#pragma once

#include "secrets/finders/finders.hpp"

#include <array>

namespace jevcore::secrets {

/// Secrets known by a setting that has a trigger of its own, in any case.
inline constexpr auto setting_rules = std::to_array<Rule>({
    {"url-password", "Passwords and tokens in URLs", R"(://|:\/\/)", "",
     "amqp://app:«{a16}»@mq.example/main", "https://example.com:8443/users/a@b", find_url_password},
    {"dsn-password", "Go's MySQL addresses", "@tcp(|@unix(", "", "app:«{a16}»@tcp(db:3306)/main",
     "%s:%s@tcp(db:3306)/main", find_dsn_password},
    {"oracle-password", "Oracle logins", ":thin:|sqlplus |expdp |impdp ",
     R"((?:-\w{1,8} )?\w{1,30}/([^\s@]{3,128}))", "sqlplus scott/«{a12}»@orcl",
     "sqlplus scott/$PASS@orcl", find_password_group},
    {"pgpass-password", "`.pgpass` lines",
     ":5432:|:5433:|:6432:|:*:", R"([\w*-]{1,64}:(?:[\w*.@-]{1,64}:)?([^\s:"\\]{4,}+)(?!:))",
     "db.example:5432:main:app:«{a16}»", "127.0.0.1:5432:5432", find_password_group},
    {"bearer-token", "`Bearer` credentials", "bearer", "", "sent Bearer «{a32}» twice",
     "the bearer bond market", find_bearer},
    {"basic-credentials", "`Basic` credentials", "basic", "", "sent Basic «{a22}==» twice",
     "Basic understanding of it", find_basic},
    {"digest-response", "`Digest` responses", R"(response=")", "([[:xdigit:]]{32,}+)",
     R"(nc=00000001, response="«{h32}»")", R"(response="accepted")", find_group},
    {"sql-password", "SQL's `IDENTIFIED BY` and `PASSWORD`",
     "identified |with password |encrypted password |login password ",
     R"((?i)(?:with \w{1,40} )?(?:(?:by|as)\s{1,16}(?:password )?|(?<=password ))(\\?['"]|[\w#$!@]{4,128}(?=;| default | account )))",
     "CREATE USER app IDENTIFIED BY '«{a12}»';", "a row identified by its key",
     find_password_group},
    {"secure-string", "PowerShell's `ConvertTo-SecureString`", "ConvertTo-SecureString ",
     R"((?i)(?:-(?:AsPlainText|Force|String) ){0,3}([^\s-]\S{0,127}))",
     R"(ConvertTo-SecureString "«{a12}»" -AsPlainText)",
     "ConvertTo-SecureString $plain -AsPlainText", find_password_group},
    {"kubernetes-secret", "The data of a Kubernetes Secret", "data:|stringData:", "",
     "kind: Secret\ndata:\n  db: «{a22}==»\n", "kind: ConfigMap\ndata:\n  db: {a22}\n",
     find_secret_data},
    {"login-option", "`user:password` for curl, HTTPie and Samba",
     "curl|http |smbclient|rpcclient|lftp", "-u|--user|-U|--proxy-user|-a|--auth|-su",
     "curl -u admin:«{a16}» https://example.com", "curl -u admin:$PASS https://example.com",
     find_login_option},
    {"mysql-password", "`-p` for MySQL's clients, 7-Zip and RAR",
     "mysql|mariadb|7z |7za|unrar|rar ", "-p", "mysql -u root -p«{a12}» main",
     "mysql -u root -p inventory", find_joined_option},
    {"password-option", "`-p` for sshpass, MongoDB's clients, logins and others",
     "sshpass|mongo|docker login|podman login|registry login|az login|oc login|cf "
     "login|cqlsh|cypher-shell|useradd|usermod",
     "-p", "sshpass -p «{a12}» ssh build", R"(sshpass -p "$PASS" ssh -p 2222 build)",
     find_password_option},
    {"capital-password-option", "`-P` for sqlcmd, zip, ipmitool and Mosquitto",
     "sqlcmd|bcp |osql|isql|zip |unzip |ipmitool|mosquitto_|security import", "-P",
     "sqlcmd -U sa -P «{a12}»", "sqlcmd -U sa -i setup.sql", find_password_option},
    {"redis-password", "`-a` for Redis's clients", "redis-cli|valkey-cli|redis-benchmark", "-a",
     "redis-cli -h cache -a «{a16}» ping", "redis-cli -h cache ping", find_password_option},
    {"bind-password", "`-w` for LDAP's clients and the macOS keychain", "ldap|add-generic-password",
     "-w", "ldapsearch -D cn=admin -w «{a12}»", "ldapsearch -D cn=admin -W", find_password_option},
    {"stored-secret", "Values given to `gh`, `az` and `aws` to store",
     "secret set|secretsmanager|ssm put-parameter", "--body|-b|--value|--secret-string",
     "gh secret set DEPLOY --body «{a24}»", R"(gh secret set DEPLOY --body "$VALUE")",
     find_password_option},
    {"positional-password", "Passwords given to htpasswd, rabbitmqctl and `net use`",
     "htpasswd -|rabbitmqctl |/user:",
     R"((?:(?<=-)(?=\w{0,4}b)(?:\w{0,4}n\w{0,4}|\w{1,5}(?: -\w{1,4})? \S{1,80})|add_user|change_password|(?<=:))(?:(?<=:)| )\S{1,64} ([^\s/]\S{0,127}))",
     "htpasswd -b .htpasswd admin «{a12}»", "htpasswd -c .htpasswd admin", find_password_group},
    {"piped-password", "A password echoed into a login",
     "--password-stdin|chpasswd|sudo -S|--with-token|passwd --stdin", "",
     "echo «{a16}» | docker login --password-stdin",
     R"(echo "$PASS" | docker login --password-stdin)", find_piped_password},
    {"login-call", "A password beside a user's name in a call",
     "auth=(|auth = "
     "(|auth(|credential(|credentials(|login(|getConnection(|authenticate(|authentication(|_"
     "connect(|mysqli(|PDO(",
     "", R"(get(url, auth=("admin", "«{a12}»")))", "get(url, auth=(user, password))",
     find_login_call},
    {"secret-column", "Columns of CSV, tables and `INSERT` statements",
     "passw|pwd|secret|token|key|密码", "", "user,password,role\nana,«{a12}»,admin",
     "user,password,role\nana,,admin", find_columns},
});

}  // namespace jevcore::secrets
