#include "output/line_sink.hpp"

#include "output/answers_json.hpp"
#include "output/terminal.hpp"

#include <utility>

namespace jevcore::output {

Result<void> LineSink::take(const run::Row& row) {
  if (where_->keeps(row.judged)) {
    lines_ += printable(dump(encode_full_row(row, provider_))) + "\n";
  }
  return {};
}

Result<void> LineSink::flush() {
  const std::string lines = std::exchange(lines_, {});
  if (lines.empty()) {
    return {};
  }
  return file_ == nullptr ? print(lines) : file_->write(lines);
}

}  // namespace jevcore::output
