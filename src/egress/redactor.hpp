#pragma once

#include "base/json.hpp"
#include "base/result.hpp"
#include "egress/cleared.hpp"
#include "egress/secret_finder.hpp"
#include "secrets/line_scanner.hpp"

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace jevcore::egress {

using RedactionCounts = std::map<std::string, std::uint64_t, std::less<>>;

/// Numbers secrets by value. Its memory is bounded, so after very many others a secret may get a
/// second number, but two secrets never share one.
class MarkerNumbers {
public:
  std::size_t number_of(std::string_view secret);

private:
  std::unordered_map<std::size_t, std::size_t> by_hash_;
  std::size_t last_ = 0;
};

/// A text that has been searched for secrets, so that redacting it needs no second search.
class LearntText {
private:
  friend class Redactor;

  LearntText(std::string_view original, Result<Hits> recognised)
      : original_(original), recognised_(std::move(recognised)) {}

  std::string_view original_;
  Result<Hits> recognised_;
};

/// Turns one call's input into what may be sent. A secret recognised in one part is removed from
/// the whole of that part and from all later ones. Equal secrets get equal numbers.
class Redactor {
public:
  /// `keys` are removed wherever they appear, and must outlive the redactor.
  explicit Redactor(std::span<const std::string> keys,
                    std::size_t most_secrets = secrets::KnownSecrets::default_most_secrets)
      : finder_(keys, most_secrets) {}

  /// Looks through a part of the call before any part is redacted, so that a secret recognised
  /// there is removed from the other parts too.
  void learn(const Json& value);
  /// `text` must outlive the result.
  LearntText learn_text(std::string_view text);

  Result<ClearedText> text(std::string_view original) { return text(learn_text(original)); }
  Result<ClearedText> text(LearntText learnt);
  Result<Cleared> string(std::string_view original);
  /// Also removes whole values by the name of their field.
  Result<Cleared> value(const Json& original);
  /// A question id or option label. Answers come back under it, so it goes as written or not at
  /// all.
  Result<Cleared> label(std::string_view original);

  const RedactionCounts& counts() const { return counts_; }

  /// A list is scanned in batches of about this size, each entry counting for a little more than
  /// its text.
  static constexpr std::size_t batch_bytes = std::size_t{256} * 1024;
  static constexpr std::size_t entry_overhead = 64;

private:
  friend class ListRedactor;

  void learn_line(std::string_view line);
  void finish_learning();
  std::string marker(std::string_view rule, std::string_view secret);
  Result<Cleared> clear(const Json& original, const HitsByAddress& found);
  Cleared clear_string(std::string_view original, Hits recognised);
  std::vector<HiddenLines> write_string(std::string_view original, const Hits& hits,
                                        std::string& json);
  Result<void> write_value(const Json& original, const HitsByAddress& found, std::string& json);
  Result<void> write_object(const Json& original, const HitsByAddress& found, std::string& json);

  SecretFinder finder_;
  /// Lines given to be learnt from, which wait for those after them.
  secrets::LineScanner unread_lines_;
  MarkerNumbers numbers_;
  RedactionCounts counts_;
};

/// Someone else's text, made fit to quote in a message: redacted, and only then shortened, since
/// half a secret is no longer recognised.
std::string quotable(std::string_view text, std::span<const std::string> keys,
                     std::size_t limit = 200);

}  // namespace jevcore::egress
