#include "output/terminal.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace jevcore::output {
namespace {

constexpr long bar_cells = 20;

std::string bar_of(double share) {
  std::string bar;
  for (long cell = 0; cell < bar_cells; ++cell) {
    bar += cell < std::llround(share * bar_cells) ? "█" : "░";
  }
  return bar;
}

/// There is one screen, and so at most one bar on it.
std::size_t drawn_columns = 0;

}  // namespace

Result<void> print(std::string_view lines) {
  if (drawn_columns > 0 && !lines.empty() && io::is_terminal(io::Stream::output)) {
    ProgressBar::clear();
  }
  return io::write_uninterrupted(io::Stream::output, lines)
             ? Result<void>()
             : fail("cannot write to standard output");
}

Style Style::of_output() {
  auto variables = io::environment_variables();
  const bool is_terminal = io::is_terminal(io::Stream::output);
  return {
      .draws_bars = is_terminal,
      .uses_colour = is_terminal && variables["NO_COLOR"].empty() && variables["TERM"] != "dumb"};
}

std::string Style::paint(std::string_view text, Tone tone) const {
  constexpr std::array codes{0, 32, 31, 33, 2};
  return uses_colour && tone != Tone::plain
             ? fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(tone)), text)
             : std::string(text);
}

std::string Style::probability(double value, Tone tone) const {
  return fmt::format("{}{:.2f}", draws_bars ? paint(bar_of(value), tone) + " " : "", value);
}

void ProgressBar::update(std::size_t done, std::optional<std::size_t> total) {
  if (next_draw_ == never || Clock::now() < next_draw_) {
    return;
  }
  next_draw_ = Clock::now() + Millis(100);
  const std::string line =
      total && *total > 0
          ? fmt::format("{} {}/{} {}",
                        bar_of(static_cast<double>(done) / static_cast<double>(*total)), done,
                        *total, unit_)
          : fmt::format("{} {}", done, unit_);
  // A line that wraps could not be drawn over.
  if (count_characters(line) < io::terminal_columns(io::Stream::error)) {
    drawn_columns = std::max(drawn_columns, count_characters(line));
    io::write(io::Stream::error, "\r" + line);
  }
}

void ProgressBar::clear() {
  if (drawn_columns > 0) {
    io::write(io::Stream::error, fmt::format("\r{:{}}\r", "", std::exchange(drawn_columns, 0)));
  }
}

}  // namespace jevcore::output
