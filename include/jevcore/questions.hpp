#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace jevcore {

/// A state, instruction or description: UTF-8 text, or a JSON object or array.
struct Content {
  std::string text;
  bool is_json = false;

  Content() = default;
  Content(std::string plain) : text(std::move(plain)) {}
  Content(const char* plain) : text(plain) {}

  static Content json(std::string written) {
    Content content(std::move(written));
    content.is_json = true;
    return content;
  }

  bool operator==(const Content&) const = default;
};

enum class QuestionType { noul, choice, score };

/// An option of a choice, a level of a score, or the "true" or "false" side of a noul.
struct Criterion {
  std::string label;
  std::optional<Content> description = std::nullopt;
};

struct Question {
  /// Names the answer. The model never sees it.
  std::string id;
  QuestionType type = QuestionType::noul;
  Content instructions;
  /// A choice has 2 to 255; a score 2 to 10, lowest first; a noul needs none.
  std::vector<Criterion> criteria = {};
  /// The answer is decided only if its top probability reaches this too. It is never sent.
  std::optional<double> threshold = std::nullopt;
};

struct RankOptions {
  /// A yes/no question about one candidate, in place of plain relevance.
  std::optional<std::string> criterion = std::nullopt;
  /// Keep only the best so many.
  std::optional<std::size_t> top = std::nullopt;
  /// One candidate a request, so that untrusted text cannot sway its neighbours.
  bool isolate = false;
  /// Keep only those whose relevance reaches this.
  std::optional<double> min = std::nullopt;
  /// Read every file, where a search of a large tree for the `top` few would stop early.
  bool all = false;
};

/// One of several pieces of evidence. Its path names it in passages, and is never sent.
struct Document {
  std::string path;
  std::string text;
};

}  // namespace jevcore
