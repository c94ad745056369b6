#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

namespace {

const jevcore::fuzz::Target& chosen_target() {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here changes the environment.
  const char* const name = std::getenv("FUZZ_TARGET");
  for (const auto& target : jevcore::fuzz::targets) {
    if (name != nullptr && target.name == name) {
      return target;
    }
  }
  throw std::invalid_argument("set FUZZ_TARGET to the name of a folder in tests/fuzz/seeds");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto& target = chosen_target();
  target.run(jevcore::fuzz::expand({reinterpret_cast<const char*>(data), size}));
  return 0;
}
