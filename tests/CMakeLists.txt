find_package(GTest REQUIRED)

add_custom_target(unit_tests)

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
  if(label STREQUAL "unit")
    add_dependencies(unit_tests ${name}_test)
  endif()
endfunction()

# One program for the unit tests in `ARGN`'s folders, linked to the module `name`.
function(jevcore_unit_tests name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  jevcore_test(${name} unit ${sources})
  target_link_libraries(${name}_test PRIVATE jevcore_${name})
endfunction()

# Modules share a program where they can: each one costs a compile of the JSON and test headers.
jevcore_unit_tests(schedule base egress provider judge schedule)
jevcore_unit_tests(input input)
target_link_libraries(input_test PRIVATE PkgConfig::XLSXWRITER)
jevcore_unit_tests(cli mcp settings store run tools hosts gates measure cli)

file(GLOB thread_sources CONFIGURE_DEPENDS io/*.cpp)
jevcore_test(threads unit ${thread_sources})
target_link_libraries(threads_test PRIVATE jevcore_io jevcore_secrets)

add_test(NAME library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library/run ${PROJECT_BINARY_DIR})
set_tests_properties(library PROPERTIES LABELS installed)

add_subdirectory(store/benchmark)
add_subdirectory(redaction)
add_subdirectory(secrets)
add_subdirectory(binary)
add_subdirectory(fuzz)
