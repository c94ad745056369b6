#include "secrets/decision/secrecy.hpp"

#include "secrets/search/triggers.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

constexpr WordSet password_words(
    "password passwd passw passphrase passcode pwd pswd psw psk mnemonic requirepass "
    "masterauth storepass keypass sshpass rootpw bindpw dbpass dbpwd userpass userpwd adminpass "
    "srcstorepass deststorepass pgpass");
constexpr WordSet credential_words("secret authorization credential credentials creds");
constexpr WordSet token_words(
    "auth pass cookie cookies jwt bearer passwords dockerconfigjson dockercfg");
constexpr WordSet possible_words(
    "keys apikeys tokens secrets sig signature session sessionid sessid phpsessid jsessionid sid "
    "salt pepper pat hmac totp dsn license webhook csrf xsrf oauth passkey login");

/// Before `key` or `token`, these make a credential.
constexpr WordSet secret_qualifiers(
    "api access secret private priv auth oauth client app application consumer master admin "
    "encryption encrypt decryption signing license licence subscription account shared preshared "
    "service session refresh bearer security bot personal deploy webhook hmac jwt aes crypto "
    "functions vault registration id identity sas csrf xsrf root recovery activation unseal "
    "integration ingest management storage ssh wifi wlan wpa openai anthropic stripe aws sendgrid "
    "mailgun");

/// Before `key` or `token`, these name something else.
constexpr WordSet plain_qualifiers(
    "public pub publishable foreign cache sort partition idempotency object row hash range index "
    "lookup routing dedup dedupe group map dict hot host gpg pgp site message translation issue "
    "project unique websocket page next prev previous continuation pagination cursor sync "
    "cancellation cancel pad eos bos unk sep cls mask stop start end max min num total per");

/// Before any secret word, these make a switch or a procedure of it.
constexpr WordSet switch_words(
    "has is use uses need needs require requires required show hide enable enabled disable allow "
    "no without forgot ask prompt skip include should can must invalid missing empty");

/// After a secret word, these leave it one: `password_confirmation`, `SECRET_KEY_BASE`.
constexpr WordSet neutral_endings(
    "value val base b hex str string data raw plain plaintext text prod production dev staging "
    "test live old new confirm confirmation again hash encoded enc encrypted v pem bytes equals "
    "for");

/// After a secret word, these name a fact about it.
constexpr WordSet fact_endings(
    "id ids name names file files path dir url uri endpoint type kind length len size count limit "
    "ref arn hint policy prefix field label header method mode version fingerprint digest sha "
    "checksum index at time ttl expiry user username alias algorithm format pattern regex "
    "status state result outcome message error errors reason detail description title duration "
    "provider scheme scope scopes role roles email host region date expires attempts trace commit "
    "revision rev build release epoch arch architecture installdate vendor publisher resolved");

/// Services whose keys have no prefix, so that the service's name may be all that marks one.
constexpr WordSet vendor_words(vendor_names);

/// The last words of a name, nearest the end first, without its neutral endings.
struct Ending {
  Word last;
  Word before;
  Word first;
  bool secret_earlier = false;
};

/// What stands before `pass`, `pwd` or `pw` in a name that is run together, such as `MYSQLPASS`.
std::string_view password_owner(std::string_view word) {
  for (const std::string_view noun : Cursor::Choices{"pass", "pwd", "pw"}) {
    if (ends_in(word, noun)) {
      return word.substr(0, word.size() - noun.size());
    }
  }
  return {};
}

bool is_password_word(const Word& word) {
  static constexpr WordSet owners(
      "mysql mariadb postgres pgsql sql db database oracle mongo redis rabbit ldap smtp imap mail "
      "email ftp sftp http proxy vpn wifi wlan vnc root admin user login auth api app service "
      "master sudo git svn cert keystore backup proxyuser my bind");
  // Other words may come first, as in `ldapbindpw`. A shorter owner could end any word by chance.
  constexpr std::size_t shortest_later_owner = 4;
  std::string_view owner = password_owner(word.text);
  while (owner.size() > shortest_later_owner && !owners.has(owner)) {
    owner.remove_prefix(1);
  }
  return password_words.has(word) || ends_in(word.text, "password") ||
         ends_in(word.text, "passwd") || owners.has(owner);
}

/// Any other name that is run together may be a password's too, unless it is an English word.
bool may_be_password_word(const Word& word) {
  static constexpr WordSet not_owners(
      "by com encom sur tres over under out im re un sub pre post multi one two first second last "
      "low high band all render no ask get set end old x c s o");
  constexpr std::string_view auth = "auth";
  // Processors' instructions end in `PW` too.
  const std::string_view owner = ends_in(word.text, auth)
                                     ? word.text.substr(0, word.text.size() - auth.size())
                                     : password_owner(word.text);
  return !owner.empty() && !ends_in(word.text, "pw") && !not_owners.has(owner);
}

Ending ending_of(std::string_view name) {
  Ending ending;
  for (auto text = take_word(name); !text.empty(); text = take_word(name)) {
    const Word word(text);
    if (ending.first.text.empty()) {
      ending.first = word;
    } else if (neutral_endings.has(word)) {
      continue;
    } else {
      ending.secret_earlier = ending.secret_earlier || is_password_word(ending.last) ||
                              ending.last.is("secret") || ending.last.is("token") ||
                              vendor_words.has(ending.last) ||
                              (ending.last.is("key") && secret_qualifiers.has(ending.before));
    }
    ending.before = ending.last;
    ending.last = word;
  }
  return ending;
}

/// For a name that ends in `noun`, alone or joined to its qualifier as in `apikey`.
Secrecy qualified(const Ending& ending, std::string_view noun, Secrecy otherwise) {
  std::string_view joined = ending.last.text;
  joined.remove_suffix(noun.size());
  const Word qualifier = joined.empty() ? ending.before : Word(joined);
  if (secret_qualifiers.has(qualifier) || ends_in(qualifier.text, "api") ||
      ends_in(qualifier.text, "access") || ends_in(qualifier.text, "secret")) {
    return Secrecy::credential;
  }
  // .NET names each assembly with a `PublicKeyToken`.
  if (plain_qualifiers.has(qualifier) || (qualifier.is("key") && ending.first.is("public"))) {
    return Secrecy::none;
  }
  return otherwise;
}

/// Words that name a secret only after certain others.
Secrecy secrecy_of_pair(const Word& before, const Word& last) {
  static constexpr WordSet not_before_pass(
      "first second third last next one two single multi render compiler boarding by season day "
      "low high band tests must all check proxy fastcgi uwsgi grpc");
  static constexpr WordSet before_phrase("pass seed recovery secret");
  static constexpr WordSet after_password(
      "admin root db database mysql postgres redis ldap smtp ftp vpn wifi replica master guest "
      "default initial temp temporary current primary secondary ro rw pin");
  static constexpr WordSet before_code("auth authorization access recovery backup pass");
  if (last.is("pass") || last.is("pw")) {
    return not_before_pass.has(before) ? Secrecy::none : Secrecy::password;
  }
  if ((last.is("phrase") && before_phrase.has(before)) || (last.is("word") && before.is("pass"))) {
    return Secrecy::password;
  }
  if (after_password.has(last) && (is_password_word(before) || before.is("pass"))) {
    return Secrecy::password;
  }
  if (last.is("code") && before_code.has(before)) {
    return Secrecy::token;
  }
  if (last.is("material") && before.is("key")) {
    return Secrecy::credential;
  }
  if (last.is("id") && (before.is("session") || before.is("secret"))) {
    return Secrecy::possible;
  }
  return Secrecy::none;
}

/// Whether the word before "authorization" makes a permission of it, such as one to work.
bool is_permission(const Word& before) {
  static constexpr WordSet of_headers("proxy http x header headers request req");
  return !before.text.empty() && !of_headers.has(before) && !secret_qualifiers.has(before) &&
         !vendor_words.has(before);
}

Secrecy secrecy_of_ending(const Ending& ending) {
  const Word& last = ending.last;
  if (is_password_word(last)) {
    return Secrecy::password;
  }
  if (last.is("authorization") && is_permission(ending.before)) {
    return Secrecy::token;
  }
  if (credential_words.has(last) || ends_in(last.text, "secret")) {
    return Secrecy::credential;
  }
  if (ends_in(last.text, "token")) {
    return qualified(ending, "token", Secrecy::token);
  }
  if (ends_in(last.text, "key")) {
    return qualified(ending, "key", Secrecy::possible);
  }
  if (last.is("pw") && ending.before.text.empty()) {
    return Secrecy::password;
  }
  if (!ending.before.text.empty()) {
    const Secrecy pair = secrecy_of_pair(ending.before, last);
    if (pair != Secrecy::none || last.is("pass")) {
      return pair;
    }
  }
  // `Password Jenkins` holds one, and `password_ticket` does not.
  static constexpr WordSet topics("reset change ticket issue problem request hasher strength");
  const bool qualified_password = (ending.first.is("password") || ending.before.is("password")) &&
                                  (!fact_endings.has(last) || last.is("user")) && !topics.has(last);
  if (token_words.has(last) || may_be_password_word(last) || qualified_password) {
    return Secrecy::token;
  }
  const bool possible = possible_words.has(last) || vendor_words.has(last) ||
                        (ending.secret_earlier && !fact_endings.has(last));
  return possible ? Secrecy::possible : Secrecy::none;
}

/// What the table of languages says of `name`.
Secrecy listed_secrecy(std::string_view name, const Ending& ending) {
  static constexpr WordSet numbered("number no nr num code value card");
  Secrecy secrecy = Secrecy::none;
  trigger_index.find_all(name, [&](const Trigger& trigger, Excerpt word) {
    if (trigger.secrecy <= secrecy || !is_whole_word(word)) {
      return;
    }
    const std::string_view rest =
        word.end.past_any({"号码", "号", "码", "碼", "號碼", "字號"}).ahead();
    const bool last = !any_spoken_word(rest, [](const Word& next) { return !numbered.has(next); });
    // Many languages say whose password it is after the noun.
    const bool qualified = trigger.secrecy == Secrecy::password &&
                           !starts_wide_character(word.begin.peek()) &&
                           !fact_endings.has(ending.last);
    secrecy = last || qualified ? trigger.secrecy : secrecy;
  });
  return secrecy;
}

}  // namespace

bool is_whole_word(Excerpt name) {
  // From this length a name may end a compound, as in `Datenbankpasswort`, but `resenha` is none.
  constexpr std::size_t shortest_in_compound = 8;
  if (starts_wide_character(name.begin.peek()) || starts_wide_character(name.end.previous(3))) {
    return true;
  }
  const auto joins = [](char from, char to) {
    return is_any_letter(from) && is_any_letter(to) && !(is_lower(from) && is_upper(to));
  };
  const bool compound = name.size() >= shortest_in_compound && is_ascii(name.begin.peek());
  const bool after_sign = starts_wide_character(name.begin.previous(3)) ||
                          name.begin.follows_any({"\u00a0", "«"}) || name.begin.follows_escape();
  const bool before_sign = starts_wide_character(name.end.peek()) || name.end.at('\xc2');
  return (compound || after_sign || !joins(name.begin.previous(), name.begin.peek())) &&
         (before_sign || !joins(name.end.previous(), name.end.peek()));
}

Secrecy secrecy_of(std::string_view name) {
  // The shell's working directory is a path, and ODBC's password is not.
  if (name == "PWD" || name == "-PWD" || name == "OLDPWD") {
    return Secrecy::credential;
  }
  // English as it is spoken in Palau, in every list of locales.
  if (name == "en_PW" || name == "en-PW") {
    return Secrecy::none;
  }
  const Ending ending = ending_of(name);
  const Secrecy secrecy = std::max(secrecy_of_ending(ending), listed_secrecy(name, ending));
  const bool is_switch = (!ending.before.text.empty() && switch_words.has(ending.first) &&
                          std::ranges::all_of(name, is_ascii)) ||
                         ending.last.is("nopasswd") || ending.last.is("nopassword");
  // A log may keep what was typed under `invalid_password`.
  const Secrecy most = secrecy == Secrecy::password ? Secrecy::token : Secrecy::possible;
  return is_switch ? std::min(secrecy, most) : secrecy;
}

bool qualifies_secret(std::string_view word) {
  const Word qualifier(word);
  return secret_qualifiers.has(qualifier) || plain_qualifiers.has(qualifier) ||
         qualifier.is("seed");
}

bool names_several_passwords(std::string_view name) {
  return ends_in(name, "passwords") && secrecy_of(name) == Secrecy::token;
}

bool names_a_fact(std::string_view name) {
  return fact_endings.has(ending_of(name).last);
}

Secrecy field_secrecy(std::string_view name) {
  // Past these it is a sentence that happens to be a key.
  constexpr std::size_t longest_name = 128;
  constexpr int most_spaces = 4;
  // A title may end in a remark: "Password (temporary)".
  const std::string_view title = name.ends_with(')') ? name.substr(0, name.find('(')) : name;
  if (name.size() > longest_name || std::ranges::count(title, ' ') > most_spaces) {
    return Secrecy::none;
  }
  const Secrecy secrecy =
      std::max(secrecy_of(title), title.size() < name.size() ? secrecy_of(name) : Secrecy::none);
  if (names_several_passwords(name)) {
    return Secrecy::password;
  }
  // In an environment, `STRIPE_KEY` needs no other qualifier, and nor does a map of `secrets`.
  const bool variable = name.ends_with("_KEY") && name != "PRIMARY_KEY";
  return (variable || Word(name).is("secrets")) && secrecy == Secrecy::possible ? Secrecy::token
                                                                                : secrecy;
}

bool is_secret_name(std::string_view name) {
  return field_secrecy(name) >= Secrecy::token;
}

}  // namespace jevcore::secrets
