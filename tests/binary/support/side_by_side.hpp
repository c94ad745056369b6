#pragma once

#include <gtest/gtest.h>

#include <exception>
#include <functional>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace blackbox {

using Trials = std::map<std::string, std::function<void()>>;

// Runs named trials at the same time. For those that mostly wait, on backoff or a deadline.
inline void side_by_side(const Trials& trials) {
  std::vector<std::jthread> threads;
  for (const auto& trial : trials) {
    threads.emplace_back([&trial] {
      SCOPED_TRACE(trial.first);
      try {
        trial.second();
      } catch (const std::exception& error) {
        ADD_FAILURE() << error.what();
      }
    });
  }
}

}  // namespace blackbox
