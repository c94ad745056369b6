#pragma once

#include "jevcore/questions.hpp"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace jevcore {

enum class Status {
  decided,    ///< Sound, and past the floors: safe to act on.
  undecided,  ///< Sound, but short of the floors.
  invalid,    ///< The provider's answer made no sense.
  missing,    ///< No answer came.
};

enum class Band { yes, no, uncertain };

/// An invalid or missing answer has a reason and no numbers.
struct Answer {
  std::string id;
  QuestionType type = QuestionType::noul;
  Status status = Status::missing;
  std::string reason;

  std::optional<double> noul;
  Band band = Band::uncertain;
  std::optional<std::string> choice;
  /// The mean level, from 0, and the levels as they were sent.
  std::optional<double> score;
  std::vector<Content> legend;
  /// By label or level, in the question's order.
  std::vector<std::pair<std::string, double>> probabilities;
  std::optional<double> confidence;

  bool is_sound() const { return status == Status::decided || status == Status::undecided; }
};

/// The answers about one state, in the questions' order.
struct Answers {
  std::vector<Answer> answers;
  /// Why a request about this state failed, if one did.
  std::string error;
  /// The model that answered, if one did.
  std::string model;
};

/// Counted from 1 in the original text, both ends included.
struct Lines {
  std::size_t first = 1;
  std::size_t last = 1;

  bool operator==(const Lines&) const = default;
};

struct Ranking {
  struct Passage {
    Lines lines;
    double relevance = 0;
  };
  struct Entry {
    std::size_t index = 0;
    /// An independent probability, not a share.
    double relevance = 0;
    /// Of the candidate's best window, or of the narrower part of it that the model confirmed.
    Lines lines;
    /// For a file that is a hit: up to five places that the model found relevant, best first.
    std::vector<Passage> passages = {};
  };
  struct Failed {
    std::string error;
    std::vector<std::size_t> indexes;
  };

  std::size_t total = 0;
  /// Best first, ties in input order.
  std::vector<Entry> entries;
  /// Candidates that could not be judged whole, by cause. One with a hit is also an entry.
  std::vector<Failed> failed;
  /// Files that were not judged whole.
  std::size_t unread = 0;
  /// The search had hits, and stopped when reading on found no more. Otherwise it was the call's
  /// limits that left files unread, and the same call again reads on.
  bool stopped_early = false;
};

enum class Verdict { supported, contradicted, conflicted, insufficient, undecided, unknown };

struct Finding {
  struct Passage {
    Lines lines;
    Verdict verdict = Verdict::unknown;
    /// Of the document that holds it; empty for evidence that was given as text.
    std::string path;
    /// The text of a passage of at most 8 lines and 1,000 characters; empty for a wider one.
    std::string quote;
    /// In a PDF. A passage with a quote lies on one page.
    std::optional<std::size_t> page;
    std::optional<std::size_t> last_page;
  };

  Verdict verdict = Verdict::unknown;
  std::optional<double> supports;
  std::optional<double> contradicts;
  std::optional<double> sufficient;
  /// Set when the evidence was judged in windows.
  std::optional<std::vector<Passage>> passages;
  /// Which lines or files went unjudged, and why, if any did.
  std::string error;
  /// Why the verdict is `undecided`, where the probabilities do not show it.
  std::string reason;
};

/// Who answered a call, what it cost, and what left the machine for it.
struct Receipt {
  std::string provider;
  std::string model;
  /// Every model that answered, if more than one did.
  std::vector<std::string> mixed_models;
  /// The answers are the mock's, and mean nothing.
  bool synthetic = false;
  std::chrono::milliseconds latency{0};
  std::uint64_t input_tokens = 0;
  std::uint64_t output_tokens = 0;
  std::optional<double> cost_usd;
  std::string endpoint;
  std::uint64_t requests = 0;
  std::uint64_t bytes = 0;
  std::uint64_t cached = 0;
  std::map<std::string, std::uint64_t, std::less<>> redactions;
};

template <class Value>
struct Judged {
  Value value;
  Receipt receipt;
  /// Questions, items, candidates or claims left unjudged.
  std::size_t incomplete = 0;
};

std::string_view name_of(QuestionType type);
std::string_view name_of(Status status);
std::string_view name_of(Band band);
std::string_view name_of(Verdict verdict);

}  // namespace jevcore
