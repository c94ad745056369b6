#pragma once

#include "base/result.hpp"
#include "egress/cleared.hpp"
#include "input/item.hpp"
#include "jevcore/answers.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace jevcore::run {

/// One item with its answers.
struct Row {
  std::size_t index = 0;
  input::Origin origin;
  /// The item as it was planned to leave, redacted; nothing if it could not be sent at all.
  std::optional<egress::Cleared> sent;
  /// Without any answers, if no request about the item got a reply.
  Answers judged;
  /// Its cells already hold decided answers, so nothing was asked.
  bool is_kept = false;

  /// Its chosen cells were all blank, so there was nothing to ask about.
  bool is_empty() const { return !sent && judged.error.empty() && !is_kept; }
};

/// Where rows go, in the items' order: JSON, a sheet, a tally or an evaluation.
class RowSink {
public:
  virtual ~RowSink() = default;

  /// An error, such as a full disk, ends the run.
  virtual Result<void> take(const Row& row) = 0;
  /// Called whenever no further row is ready.
  virtual Result<void> flush() { return {}; }
};

/// Holds every row that it is given.
struct RowList final : RowSink {
  Result<void> take(const Row& row) override {
    rows.push_back(row);
    return {};
  }

  std::vector<Row> rows;
};

}  // namespace jevcore::run
