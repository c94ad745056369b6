#pragma once

#include "io/output_file.hpp"
#include "run/conditions.hpp"
#include "run/rows.hpp"

#include <string>

namespace jevcore::output {

/// A JSON line for each row that `where` keeps: on stdout as soon as it is known, or in a file.
class LineSink final : public run::RowSink {
public:
  /// Without a `file`, lines are printed. The arguments must outlive the sink.
  LineSink(std::string_view provider, const run::Conditions& where, io::OutputFile* file = nullptr)
      : provider_(provider), where_(&where), file_(file) {}

  Result<void> take(const run::Row& row) override;
  Result<void> flush() override;

private:
  std::string_view provider_;
  const run::Conditions* where_;
  io::OutputFile* file_;
  std::string lines_;
};

}  // namespace jevcore::output
