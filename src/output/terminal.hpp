#pragma once

#include "base/result.hpp"
#include "base/time.hpp"
#include "io/os.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace jevcore::output {

/// Whole lines on stdout. An error, such as a full disk, must not pass for success.
Result<void> print(std::string_view lines);

/// How to draw on stdout: bars only on a terminal, and colour there unless NO_COLOR is set.
struct Style {
  enum class Tone { plain, good, bad, doubtful, faint };

  bool draws_bars = false;
  bool uses_colour = false;

  static Style of_output();

  std::string paint(std::string_view text, Tone tone) const;
  /// The number, after a bar where those are drawn.
  std::string probability(double value, Tone tone = Tone::plain) const;
};

/// Shows on stderr, if that is a terminal, once work has gone on long enough to wonder about.
class ProgressBar {
public:
  explicit ProgressBar(std::string_view unit) : unit_(unit) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void update(std::size_t done, std::optional<std::size_t> total);
  /// Takes any bar off the screen, as `print` does, until the next update.
  static void clear();

private:
  std::string_view unit_;
  Time next_draw_ = io::is_terminal(io::Stream::error) ? Clock::now() + Millis(250) : never;
};

}  // namespace jevcore::output
