pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
find_package(OpenSSL REQUIRED)
find_program(NGHTTPX nghttpx REQUIRED)

jevcore_test(
  binary binary
  support/certificates.cpp
  support/child.cpp
  support/folder.cpp
  support/host.cpp
  support/http2_front.cpp
  support/provider.cpp
  support/proxy.cpp
  support/replies.cpp
  support/sockets.cpp
  support/text.cpp
  commands_test.cpp
  doctor_test.cpp
  failures_test.cpp
  fault_matrix_test.cpp
  files_test.cpp
  files_posix_test.cpp
  gates_test.cpp
  limits_test.cpp
  offline_test.cpp
  proxy_test.cpp
  retries_test.cpp
  soak_test.cpp
  stdio_test.cpp
  stopping_test.cpp
  streaming_test.cpp
  terminal_test.cpp
  tls_test.cpp
  windows_test.cpp
  wire_test.cpp)
target_link_libraries(binary_test PRIVATE PkgConfig::HTTPLIB nlohmann_json::nlohmann_json
                                          OpenSSL::Crypto Threads::Threads)
target_compile_definitions(binary_test PRIVATE JEVCORE_NGHTTPX="${NGHTTPX}")
# No product code is in this program, so it is built the cheapest way under every preset.
set_target_properties(binary_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(binary_test PRIVATE -fno-sanitize=all)
target_link_options(binary_test PRIVATE -fno-sanitize=all)

set_tests_properties(binary PROPERTIES ENVIRONMENT JEVCORE_TEST_BINARY=$<TARGET_FILE:jevcore-mcp>)
