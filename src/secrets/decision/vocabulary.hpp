#pragma once

#include "secrets/text/words.hpp"

// The words by which an outcome, a message or a caption is told from a secret.

namespace jevcore::secrets {

inline constexpr WordSet secret_nouns(
    "password passwd pass pwd pw passphrase secret token key apikey auth authorization credential "
    "credentials creds cookie cookies");

/// How a test, a check or a request ended, or what state something is in.
inline constexpr WordSet outcome_words(
    "Échec Échoué Éxito Ошибка Успешно passed passes passing xpass xpassed fail "
    "failed fails failing failure failures xfail xfailed "
    "error errors errored skip skipped ignored todo flaky crashed aborted cancelled canceled "
    "timeout timed success successful successfully succeeded complete completed finished started "
    "queued pending retrying warning warn fatal unknown unsupported unexpected expected deselected "
    "rerun notrun denied granted allowed approved accepted rejected refused declined forbidden "
    "unauthorized unauthorised unauthenticated authorized authorised authenticated verified "
    "unverified valid invalid incorrect wrong mismatch expired revoked missing absent found "
    "required needed provided configured loaded unset changed unchanged updated created deleted "
    "rotated renewed refreshed locked unlocked blocked suspended inactive enabled disabled "
    "available unavailable compromised leaked detected requested submitted satisfied installed "
    "sent exit exited segfault fault hangup exception regression regressed killed panicked "
    "interrupted terminated inconclusive "
    "deprecated bestanden fehlgeschlagen fehler erfolgreich abgelehnt abgelaufen ungültig falsch "
    "erforderlich échec échoué réussi succès erreur refusé expiré invalide requis obligatoire "
    "fallido fallo falló correcto incorrecto incorrecta éxito denegado caducado inválido inválida "
    "obligatorio falhou sucesso erro negado fallito errore errata riuscito mislukt geslaagd ошибка "
    "успешно пройден провален отказано неверный 失败 成功 通过 错误 拒绝 过期 无效 跳过 失敗 合格 "
    "不合格 エラー 성공 실패");

/// These are outcomes where they stand alone, but a password may well hold them.
inline constexpr WordSet state_words(
    "pass ok okay done strong weak bad set blank present progress review partial running waiting "
    "broken reset active short long latest");

/// These say that there is no value, or only what type it has.
inline constexpr WordSet empty_words(
    "true false yes no not on off none null nil nullptr undefined empty n/a na tbd optional "
    "redacted hidden masked filtered removed omitted string str secretstr bytes int integer bool "
    "boolean any void");

/// Words that stand beside an outcome without changing its kind: "timed out", "too short".
inline constexpr WordSet outcome_qualifiers(
    "never un in out too very already partially under was is has been run yet as after at n a "
    "byte maybe option or");

/// What an outcome may be said of: "access denied", "exit code 1", `AssertionError`.
inline constexpr WordSet outcome_subjects(
    "access permission login check test tests code status line link email user account "
    "authentication validation assertion type value index attribute runtime connection pointer "
    "illegal argument state segmentation");

inline bool is_test_word(const Word& word) {
  static constexpr WordSet test_words("test tests spec check should verify");
  return test_words.has(word);
}

/// Where code gets a password from, and what it does to get one.
inline constexpr WordSet code_sources(
    "os process env environ system var local config cfg conf settings secrets request req args "
    "options opts params props self this form forms user uri url data creds credentials vault "
    "item");
inline constexpr WordSet code_verbs(
    "get getenv getpass read readline load fetch input prompt ask generate create make hash encode "
    "decode encrypt decrypt quote unquote escape unescape strip trim clone str string bytes char "
    "field auto");

/// What a record calls the member that names its `value`.
inline constexpr auto entry_names =
    std::to_array<std::string_view>({"name", "key", "variable", "setting", "parameter", "header",
                                     "field", "item", "property", "label", "title", "question"});

/// Ways to authenticate, which are what a name such as `auth` often holds.
inline constexpr WordSet method_words(
    "basic bearer digest oauth openid oidc saml sso ldap kerberos negotiate ntlm jwt mtls tls "
    "certificate publickey anonymous external internal session cookie password token api key "
    "apikey client credentials authorization code implicit scram plain local");

/// Kinds of ticket, which are what a column called `Pass` may hold.
inline constexpr WordSet ticket_words(
    "annual yearly monthly weekly daily weekend season single return adult child senior student "
    "visitor standard premium");

/// Products whose name and version, as in `Windows11`, are spelt like a password.
inline constexpr WordSet product_words(
    "phone pad ios mac macos android pixel galaxy windows win office outlook ubuntu debian "
    "chrome firefox safari edge java python node");

/// Words that a sentence has and a passphrase seldom does.
inline constexpr WordSet grammar_words(
    "the a an to of for is are was be been in on or and if not no your you this that with must "
    "should will can used use from by as at it when optional required string str please see none "
    "after before since has have does did too");

}  // namespace jevcore::secrets
