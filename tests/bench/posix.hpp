#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <system_error>

namespace bench {

/// Passes on the result of a system call, unless it failed.
template <class Number>
Number checked(Number result, const char* what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

inline void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked(write(descriptor, bytes.data(), bytes.size()), "write"));
  }
}

}  // namespace bench
