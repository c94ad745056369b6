# shellcheck shell=bash disable=SC2154
# The steps of conan/release, which sets `packages` and `scratch` and defines `fail`.

c_runtime='lib[cm]\.so\.6|ld-linux.*'
# The suites of tests/binary that need nothing of the system, and those that need Linux.
any_system='Stdio*:Provider*:Files*:Command*:Gate*:Sheets*:Evaluating*'
linux="$any_system:Posix*:Signal*:Terminal*:Http2*"

# unpack PRESET: builds its archive, unpacks it in the scratch folder, and sets program.
unpack() {
  conan/package "$1"
  local archive
  archive=$(find "build/$1" -maxdepth 1 -name '*.sha256' -exec ls -t {} + | head -n 1)
  archive=${archive%.sha256}
  cp "$archive" "$archive.sha256" "$packages"
  mkdir -p "$scratch/$1"
  cmake -E chdir "$scratch/$1" cmake -E tar xf "$checkout_root/$archive"
  program=$(echo "$scratch/$1"/*/jevcore-mcp*)
}

# expect_libraries OBJDUMP PATTERN: the program loads no library whose name does not match.
expect_libraries() {
  local libraries
  libraries=$("$1" --private-headers "$program" | grep -E 'NEEDED|DLL Name:' | awk '{print $NF}')
  ! grep -Evix "$2" <<<"$libraries" || fail "$program needs the libraries above"
}

# black_box_tests FILTER COMMAND...: runs the matching tests of tests/binary on COMMAND.
black_box_tests() {
  need_test_tools
  cmake --preset release -DJEVCORE_TESTS=ON >/dev/null
  cmake --build --preset release --target binary_test
  printf '#!/bin/bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$scratch/program"
  chmod +x "$scratch/program"
  JEVCORE_TEST_BINARY=$scratch/program build/release/tests/binary/binary_test \
    --gtest_brief=1 --gtest_filter="$1"
}

step_portable() {
  unpack portable
  expect_libraries objdump "$c_runtime"
  conan/checks/check-answers "$program"
  black_box_tests "$linux" "$program"
}

step_aarch64() {
  need_packages qemu-user
  unpack aarch64
  expect_libraries aarch64-linux-gnu-objdump "$c_runtime"
  # With -L, qemu would also redirect the opening of "/", where each file access starts.
  local runtime=/usr/aarch64-linux-gnu/lib
  # The real cipher of pointer authentication is many times slower to emulate.
  local emulated=("$(command -v qemu-aarch64)" -cpu "max,pauth-impdef=on"
    "$runtime/ld-linux-aarch64.so.1" --library-path "$runtime" "$program")
  conan/checks/check-answers "${emulated[@]}"
  # Debian's cross runtime has none of iconv's tables, which other encodings than UTF-8 need.
  black_box_tests "$linux-*TheNamedEncoding*:*AByteOrderMarkNames:*APdfUnderAnotherName*" "${emulated[@]}"
}

# Starts wine for the rest of a step, and sets wine to the command that runs a program in it.
start_wine() {
  need_packages wine wine64
  export TMPDIR=${TMPDIR:-/tmp} WINEPREFIX=$scratch/wine
  export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  # Started here, wine's own processes outlive each test and hold none of its pipes.
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  trap 'wineserver --kill; wineserver --wait' EXIT
  wine wineboot --init &>/dev/null
  # Wine writes in these two folders, which a test moves to see that the program writes nothing.
  wine=(env "HOME=$HOME" "TMPDIR=$TMPDIR" wine)
}

step_windows() {
  unpack windows
  expect_libraries x86_64-w64-mingw32-objdump \
    '(advapi32|bcrypt|crypt32|iphlpapi|kernel32|msvcrt|secur32|shell32|user32|ws2_32)\.dll'
  start_wine
  local emulated=("${wine[@]}" "$program")
  conan/checks/check-answers "${emulated[@]}"
  x86_64-w64-mingw32-gcc-posix -municode tests/binary/support/windows_git.c -o "$scratch/git.exe"
  JEVCORE_TEST_DRIVE=Z: JEVCORE_TEST_GIT=$scratch \
    black_box_tests "$any_system:Http2*:Windows*" "${emulated[@]}"
}

step_dsh() {
  unpack portable
  conan/dsh-bundle "$program" "$packages/jevcore-dsh-linux.tgz"
  smoke/dsh/run "$program"
  unpack windows
  conan/dsh-bundle "$program" "$packages/jevcore-dsh-windows.tgz"
  tar -xzf "$packages/jevcore-dsh-windows.tgz" -C "$scratch"
  start_wine
  conan/checks/check-answers "${wine[@]}" "$scratch/package/bin/jevcore-mcp.exe"
}

# check_extension PRESET SYSTEM [COMMAND...]: packs and unpacks one, and runs it with COMMAND.
check_extension() {
  local extension=$packages/jevcore-$2.mcpb folder=$scratch/mcpb-$2
  unpack "$1"
  conan/mcpb "$program" "$extension"
  unzip -q "$extension" -d "$folder"
  conan/checks/check-answers "${@:3}" "$folder/$(jq -r .server.entry_point "$folder/manifest.json")"
}

step_mcpb() {
  need_packages unzip
  check_extension portable linux
  start_wine
  check_extension windows windows "${wine[@]}"
}

step_conan() {
  need_build_tools
  need_conan
  export CONAN_HOME=$scratch/conan
  conan profile detect
  conan create conan --no-remote --profile conan/system-libraries.profile \
    --conf "tools.cmake.cmake_layout:test_folder=$scratch/test_package" \
    --format json >"$scratch/graph.json"
  local folder
  folder=$(jq -r '.graph.nodes[] | select(.name == "jevcore").package_folder' "$scratch/graph.json")
  conan/checks/check-answers "$folder/bin/jevcore-mcp"
}

step_git() {
  need_build_tools
  need_packages git
  git clone --quiet "file://$checkout_root" "$scratch/clone"
  (
    cd "$scratch/clone" || exit
    cmake --preset release
    cmake --build --preset release
    cmake --install build/release --prefix "$scratch/prefix"
  )
  rm -rf "$scratch/clone"
  conan/checks/check-answers "$scratch/prefix/bin/jevcore-mcp"
}

step_debian() {
  conan/checks/clean-debian 'smoke/demo && tests/run'
}

# Debian packages no Conan 2.
need_conan() {
  PATH+=:$checkout_root/build/conan/bin
  command -v conan >/dev/null && return
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$checkout_root/build/conan" --channel conda-forge conan=2
  else
    need_packages python3-venv
    python3 -m venv build/conan
    build/conan/bin/pip install --quiet 'conan>=2,<3'
  fi
}
