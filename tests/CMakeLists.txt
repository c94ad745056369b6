find_package(GTest REQUIRED)

# One GoogleTest program. Its `label` (unit or binary) lets a run choose among them.
function(jevcore_test name label)
  add_executable(${name}_test ${ARGN})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_test PRIVATE JEVCORE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE GTest::gmock GTest::gtest_main)
  # Optimising test code costs minutes of compiling and buys nothing.
  target_compile_options(${name}_test PRIVATE -O0 -U_FORTIFY_SOURCE)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()

add_subdirectory(secrets)
