#pragma once

#include "secrets/scanner.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// Secrets that were recognised in one place, to be found wherever else they stand.
class KnownSecrets {
public:
  static constexpr std::size_t default_most_secrets = 1'000'000;
  static constexpr std::size_t most_bytes = 100'000'000;

  explicit KnownSecrets(std::size_t most_secrets = default_most_secrets)
      : most_secrets_(most_secrets) {}

  /// Does nothing if `secret` is too short or too common to tell from ordinary text. `rule` must
  /// outlive this.
  void remember(std::string_view secret, std::string_view rule);
  /// The same for what a scan has found in `text`.
  void remember(std::string_view text, const Hit& hit);

  /// Whether a secret found no room. From then on `find` may miss, so nothing more may be sent.
  bool has_overflowed() const { return has_overflowed_; }
  std::size_t most_secrets() const { return most_secrets_; }
  bool empty() const { return rules_.empty(); }
  /// Adds a hit for each known secret in `text`.
  void find(std::string_view text, std::vector<Hit>& hits) const;

private:
  using RuleBySecret = std::map<std::string, std::string_view, std::less<>>;

  void insert(std::string_view secret, std::string_view rule);
  RuleBySecret::const_iterator longest_at_start(std::string_view text) const;

  RuleBySecret rules_;
  std::size_t most_secrets_;
  bool has_overflowed_ = false;
  std::size_t bytes_ = 0;
  /// Whether any secret begins with bytes of each hash. It rules out nearly every position of a
  /// text.
  std::vector<bool> beginnings_;
};

}  // namespace jevcore::secrets
