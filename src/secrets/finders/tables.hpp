#pragma once

#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

#include <vector>

namespace jevcore::secrets {

inline constexpr std::size_t most_columns = 64;
inline constexpr std::size_t longest_header = 400;

/// Titles that say whose secrets a table holds.
inline constexpr WordSet owner_titles(
    "user username name login account email e-mail id host server service site system url "
    "network ssid database benutzer benutzername usuario usuário utilisateur identifiant utente "
    "gebruiker логин Логин Пользователь 用户 用户名 账号 ユーザー名 아이디");

struct TableRow {
  std::vector<Excerpt> cells;
  Cursor end;
};

using Columns = std::vector<Clues>;

/// Whether one of the titles is an owner's.
bool names_owner(const TableRow& header);

/// What each column's title says. It is empty if the row is no header or has no secret's name.
Columns secret_columns(const TableRow& header);

std::optional<Excerpt> cell_secret(Excerpt cell, Clues clues, bool is_first);

}  // namespace jevcore::secrets
