#pragma once

#include "secrets/decision/secrecy.hpp"

#include <string_view>

namespace jevcore::secrets {

/// The rule that a secret found by its field's name is counted under.
inline constexpr std::string_view field_rule = "secret-field";

/// What the names above a value in a record say about it. A record may be parsed JSON, a table's
/// row, or JSON within a text. The elements of an array share the array's field.
class Field {
public:
  /// The record itself, which has no name.
  Field() = default;
  /// For a value that is known to be a secret by other means than its own name. `name` must outlive
  /// the field, here and in `member`.
  Field(std::string_view name, Secrecy secrecy) : name_(name), secrecy_(secrecy) {}

  /// The `data` of a Kubernetes Secret, whose members may have any name.
  static Field secret_data();

  /// The field called `name` in an object that this field holds.
  Field member(std::string_view name) const;
  /// The field of the last element in an array of two. Under `auth`, they are a user and a
  /// password.
  Field second_of_pair() const;

  /// Whether any value here could be a secret because of its name.
  bool is_suspect() const { return secrecy_ != Secrecy::none; }
  bool is_password() const { return secrecy_ == Secrecy::password; }
  /// Whether this string, or this number as written, is one.
  bool is_secret(std::string_view value) const;
  /// Whether the name of a member is one, as in an object that maps tokens to their owners.
  bool has_secret_key(std::string_view key) const;

private:
  /// How a value is related to the secret's name above it.
  enum class Relation {
    named,   ///< The name is its own, or it is that name's `value`.
    inside,  ///< It is some other member of an object such as `auth`.
    holder,  ///< It is an object of secrets, whatever their names.
    fact,    ///< It is the `type`, `status` or `user` of such an object.
  };

  std::string_view name_;
  Secrecy secrecy_ = Secrecy::none;
  Relation relation_ = Relation::named;
};

}  // namespace jevcore::secrets
