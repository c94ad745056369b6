#pragma once

#include "secrets/text/words.hpp"

#include <array>
#include <string_view>

namespace jevcore::secrets {

/// What one language calls its secrets, parted by `|`. Only ASCII letters match in either case, so
/// other capitals are spelt out. A space also stands for `_`, `-` or nothing.
struct Language {
  std::string_view name;
  std::string_view passwords;
  /// Tokens, and keys that are said to be secret.
  std::string_view tokens;
  /// Any key, which may as well be a map's or a door's.
  std::string_view keys;
  /// PINs, cards' security codes and national id numbers.
  std::string_view numbers;
};

/// The usual English names of passwords, tokens and keys are also those of code, and have a grammar
/// of their own in secrecy.cpp.
inline constexpr auto languages = std::to_array<Language>({
    {"English", "p/w|pword|passwrd|pswrd", "", "",
     "pin|pincode|otp|cvv|cvc|cvn|csc|security code|verification code|card verification|ssn|"
     "social security|national id|national identity|national insurance|nino|tax id|passport|"
     "aadhaar|card code|id card|identity card|social insurance"},
    {"Arabic", "كلمة المرور|كلمة السر|كلمة مرور|الرقم السري", "رمز الوصول|المفتاح السري", "مفتاح",
     "رقم الهوية"},
    {"Bulgarian and Serbian", "парола|Парола|лозинка|Лозинка|lozinka", "", "", "ЕГН|jmbg"},
    {"Chinese", "密码|密碼|口令|密\u3000码", "密钥|秘钥|密鑰|金鑰|私钥|令牌|凭证|凭据|授权码|密匙",
     "", "安全码|验证码|身份证|身分證"},
    {"Czech and Slovak", "heslo", "", "klíč", "rodné číslo"},
    {"Danish and Norwegian", "adgangskode|kodeord|passord", "", "nøgle|nøkkel",
     "cpr|fødselsnummer"},
    {"Dutch", "wachtwoord", "geheime sleutel", "sleutel", "bsn|burgerservicenummer"},
    {"Finnish", "salasana", "", "avain", "henkilötunnus"},
    {"French", "mot de passe|phrase secrète",
     "mdp|jeton|jeton d'accès|clé secrète|clé api|clé d'api", "clé|clef",
     "cryptogramme|code secret|code de sécurité|sécurité sociale"},
    {"German", "passwort|kennwort", "zugangsschlüssel|api schlüssel", "schlüssel",
     "geheimzahl|prüfnummer|sicherheitscode|steuer id|sozialversicherungsnummer|ausweisnummer"},
    {"Greek", "κωδικός πρόσβασης|Κωδικός πρόσβασης|συνθηματικό|Συνθηματικό", "κωδικός|Κωδικός",
     "κλειδί|Κλειδί", "ΑΜΚΑ"},
    {"Hebrew", "סיסמה|סיסמא", "אסימון", "מפתח", "תעודת זהות"},
    {"Hindi", "पासवर्ड", "टोकन", "कुंजी", "आधार संख्या"},
    {"Hungarian", "jelszó|JELSZÓ|jelszo", "", "kulcs", ""},
    {"Indonesian and Malay", "kata sandi|kata laluan|sandi", "kunci api|kunci rahasia", "kunci",
     "nik"},
    {"Italian", "parola d'ordine", "chiave api|chiave segreta", "chiave",
     "codice fiscale|codice di sicurezza"},
    {"Japanese", "パスワード|パスフレーズ", "パス|トークン|秘密鍵|シークレット|APIキー", "キー",
     "暗証番号|セキュリティコード|マイナンバー"},
    {"Korean", "비밀번호|비번|패스워드|암호", "토큰|비밀 키|API 키|인증키", "",
     "주민등록번호|보안 코드"},
    {"Persian", "رمز عبور|گذرواژه|کلمه عبور", "توکن", "کلید", "کد ملی"},
    {"Polish", "hasło|HASŁO|haslo", "klucz api", "klucz", "pesel"},
    {"Portuguese", "senha|palavra passe", "chave secreta|chave de api", "chave",
     "cpf|código de segurança"},
    {"Romanian", "parolă|PAROLĂ", "", "cheie", "cnp"},
    {"Russian and Ukrainian", "пароль|Пароль|ПАРОЛЬ|паролем",
     "токен|Токен|ТОКЕН|ключ api|Ключ api|api ключ|секретный ключ|Секретный ключ", "ключ|Ключ|КЛЮЧ",
     "пин код|Пин код|ПИН код|ПИН|СНИЛС|ИНН"},
    {"Spanish", "contraseña|CONTRASEÑA|contrasena|clave de acceso", "clave|clave secreta|clave api",
     "llave", "dni|nif|curp|código de seguridad"},
    {"Swedish", "lösenord|lösenordet|LÖSENORD|losenord", "", "nyckel", "personnummer"},
    {"Thai", "รหัสผ่าน", "โทเค็น", "คีย์", "เลขบัตรประชาชน"},
    {"Turkish",
     "şifre|Şifre|ŞİFRE|sifre|şifresi|şifrem|Şifrem|şifreniz|Şifreniz|parola|parolası|parolanız",
     "api anahtarı", "anahtar", "kimlik no|güvenlik kodu"},
    {"Vietnamese", "mật khẩu|MẬT KHẨU|mat khau", "khóa api|khóa bí mật", "khóa", "cccd"},
});

/// The words that join a name to its value in a sentence, where words have spaces between them.
inline constexpr WordSet linking_words(
    "is was to as be now remains reads ist lautet war est es era é è är er jest je este adalah là "
    "είναι это هي هو");

}  // namespace jevcore::secrets
