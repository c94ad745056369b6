#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace jevcore::io {

/// Calls `work` once with each number below `count`, on a few threads if there is enough of it.
/// What `work` throws is thrown here, once the others have ended.
template <class Work>
void for_each_in_parallel(std::size_t count, const Work& work) {
  constexpr std::size_t most_threads = 8;
  constexpr std::size_t least_for_a_thread = 32;
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t number = next++; number < count; number = next++) {
      work(number);
    }
  };
  const std::size_t threads = std::min(
      {std::size_t{std::thread::hardware_concurrency()}, most_threads, count / least_for_a_thread});
  std::vector<std::future<void>> others;
  while (others.size() + 1 < threads) {
    others.push_back(std::async(take_turns));
  }
  take_turns();
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace jevcore::io
