#pragma once

#include <cstddef>
#include <cstdint>
#include <queue>

namespace jevcore::run {

/// A random choice among the rows of a list, which is the same on every run and platform. A larger
/// sample holds a smaller one, so that its labels and stored answers still serve.
class Sample {
public:
  Sample(std::size_t wanted, std::size_t rows) {
    std::priority_queue<std::uint64_t> lowest;
    for (std::size_t row = 0; row < rows; ++row) {
      lowest.push(lot_of(row));
      if (lowest.size() > wanted) {
        lowest.pop();
      }
    }
    size_ = lowest.size();
    highest_lot_ = lowest.empty() ? 0 : lowest.top();
  }

  std::size_t size() const { return size_; }
  bool holds(std::size_t row) const { return lot_of(row) <= highest_lot_; }

private:
  /// The SplitMix64 generator, which gives every row a number of its own.
  static std::uint64_t lot_of(std::uint64_t row) {
    std::uint64_t lot = (row + 1) * 0x9e3779b97f4a7c15;
    lot = (lot ^ (lot >> 30U)) * 0xbf58476d1ce4e5b9;
    lot = (lot ^ (lot >> 27U)) * 0x94d049bb133111eb;
    return lot ^ (lot >> 31U);
  }

  std::size_t size_;
  std::uint64_t highest_lot_;
};

}  // namespace jevcore::run
