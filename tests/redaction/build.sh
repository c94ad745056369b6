# shellcheck shell=bash
# Sourced from the checkout's root by the scripts beside it.

# shellcheck source=smoke/machine.sh
source smoke/machine.sh

# build_target NAME: builds one of the tests' programs with release flags, in build/redaction.
build_target() {
  need_test_tools
  cmake --preset release -B build/redaction -DJEVCORE_TESTS=ON --log-level=WARNING >/dev/null
  cmake --build build/redaction --target "$1" >&2
}
