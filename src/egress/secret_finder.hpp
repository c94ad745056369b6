#pragma once

#include "base/json.hpp"
#include "base/result.hpp"
#include "secrets/decision/field.hpp"
#include "secrets/known_secrets.hpp"
#include "secrets/line_scanner.hpp"
#include "secrets/open_key.hpp"
#include "secrets/scanner.hpp"

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace jevcore::egress {

using Hits = std::vector<secrets::Hit>;

/// The secrets recognised in one JSON value, under the address of the string, key or number that
/// holds them. The value must not move while these are in use.
using HitsByAddress = std::unordered_map<const void*, Hits>;

/// The string that an entry of a list adds to the list's text: the entry itself, or the line in a
/// record such as {"line": 3, "text": ...}. Null if there is none.
const Json* line_held_by(const Json& entry);

/// Finds the secrets of one call, in two steps. First each part is searched for what the rules
/// recognise, which is remembered. Then `complete` adds whatever repeats a remembered secret.
class SecretFinder {
public:
  /// `keys` are secrets wherever they appear, and must outlive the finder.
  explicit SecretFinder(std::span<const std::string> keys,
                        std::size_t most_secrets = secrets::KnownSecrets::default_most_secrets)
      : keys_(keys), known_(most_secrets) {}

  /// Fails from the first secret on that could not be remembered, as every search then does.
  Result<void> require_room() const;

  /// For a text that stands by itself, and so neither opens nor continues a private key.
  Result<Hits> recognise_alone(std::string_view text);
  Result<Hits> recognise_text(std::string_view text);
  Result<HitsByAddress> recognise(const Json& value);
  /// For the lines that wait in `lines`.
  Result<std::vector<secrets::LineScanner::LineHit>> recognise_lines(secrets::LineScanner& lines);
  /// The parts of `text` that continue a private key begun in an earlier string.
  Hits follow_open_key(std::string_view text) { return open_key_.follow(text); }

  /// `recognised` and every other secret in `text`, in order and disjoint.
  Hits complete(std::string_view text, Hits recognised) const;

  /// For looking through a part without moving on in the call.
  secrets::OpenKey& open_key() { return open_key_; }

private:
  void find_known(std::string_view text, Hits& hits) const;
  Result<void> visit(const Json& value, const secrets::Field& field, HitsByAddress& found);
  Result<void> visit_object(const Json& object, const secrets::Field& field, HitsByAddress& found);
  Result<void> visit_array(const Json& array, const secrets::Field& field, HitsByAddress& found);
  void judge_field(const Json& value, const secrets::Field& field, HitsByAddress& found);

  std::span<const std::string> keys_;
  secrets::KnownSecrets known_;
  secrets::OpenKey open_key_;
  /// A part is searched to be learnt from, and again to be redacted. These are the hashes of texts
  /// in which nothing was found.
  std::unordered_set<std::size_t> clean_texts_;
  /// Keys that hold no secret and name none. Each record of a list repeats them.
  std::unordered_set<std::string> plain_keys_;
};

}  // namespace jevcore::egress
