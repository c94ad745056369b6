#pragma once

#include "secrets/text/cursor.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// The passes that visit every byte of a text test sixteen at once.

namespace jevcore::secrets {

inline constexpr std::size_t block_length = 16;

using Block [[gnu::vector_size(block_length)]] = std::uint8_t;
using BlockHalves [[gnu::vector_size(block_length)]] = std::uint64_t;
/// What comparing a block gives: all of a byte's bits are set where the comparison holds.
using BlockMatches = decltype(Block{} == 0);

static_assert(std::endian::native == std::endian::little);

[[gnu::noinline]] inline Block last_block_at(std::string_view text, std::size_t at) {
  return std::bit_cast<Block>(BlockHalves{eight_bytes_of(Cursor(text, at).ahead()),
                                          eight_bytes_of(Cursor(text, at + 8).ahead())});
}

/// NUL past the end of the text.
[[gnu::always_inline]] inline Block block_at(std::string_view text, std::size_t at) {
  if (at + block_length > text.size()) [[unlikely]] {
    return last_block_at(text, at);
  }
  Block block;
  std::memcpy(&block, text.data() + at, block_length);
  return block;
}

inline BlockMatches between(Block block, std::uint8_t first, std::uint8_t last) {
  return block - first <= static_cast<std::uint8_t>(last - first);
}
inline BlockMatches digits_in(Block block) {
  return between(block, '0', '9');
}
inline BlockMatches letters_in(Block block) {
  return between(block | 0x20, 'a', 'z');
}

/// A bit for each byte, the lowest for the first.
inline std::uint16_t bits_of(BlockMatches matches) {
#ifdef __SSE2__
  return static_cast<std::uint16_t>(_mm_movemask_epi8(std::bit_cast<__m128i>(matches)));
#else
  const auto gathered = [](std::uint64_t half) {
    return (half & 0x8040201008040201) * 0x0101010101010101 >> 56U;
  };
  const auto halves = std::bit_cast<BlockHalves>(matches);
  return static_cast<std::uint16_t>(gathered(halves[0]) | gathered(halves[1]) << 8U);
#endif
}

/// The first position in [begin, end) whose bit `bits_from` sets, or else `end`. It is given the
/// text from the start of each block on.
template <class BitsFrom>
Cursor first_marked(Cursor begin, Cursor end, BitsFrom bits_from) {
  for (Cursor at = begin; at < end; at = at + block_length) {
    if (const unsigned bits = bits_from(at.ahead()); bits != 0) {
      return at + std::min<std::size_t>(std::countr_zero(bits), end - at);
    }
  }
  return end;
}

/// Visits each run of at least `Shortest` bytes that `accepted_in` marks in a block, without the
/// tail of an escape before it. `visit` returns where to go on.
template <std::size_t Shortest, class AcceptedIn, class Visit>
void for_each_long_run(std::string_view text, AcceptedIn accepted_in, Visit visit) {
  // So no run lies within one block, and only the ends of each block matter.
  static_assert(Shortest >= block_length);
  const auto bits_at = [&](std::size_t at) { return bits_of(accepted_in(block_at(text, at))); };
  for (std::size_t at = 0, length = 0; at - length + Shortest <= text.size();) {
    const std::uint16_t bits = bits_at(at);
    const std::size_t leading = std::countr_one(bits);
    if (length + leading < Shortest) {
      length = (leading == block_length ? length : 0) + std::countl_one(bits);
      at += block_length;
      continue;
    }
    std::size_t end = at;
    for (std::size_t more = block_length; more == block_length; end += more) {
      more = std::countr_one(bits_at(end));
    }
    at = visit(Excerpt{Cursor(text, at - length).past_escape_tail(), Cursor(text, end)}).offset();
    length = 0;
  }
}

}  // namespace jevcore::secrets
