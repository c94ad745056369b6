cmake_minimum_required(VERSION 3.25)
project(
  jevcore
  VERSION 0.3.0
  DESCRIPTION "Typed judgments from TypeSafe's Jev model, as an MCP server"
  LANGUAGES CXX)

option(JEVCORE_TESTS "Build the tests" OFF)

include(GNUInstallDirs)
include(src/compiler.cmake)
include(src/dependencies.cmake)

add_subdirectory(src)

if(JEVCORE_STATIC_PLATFORM)
  include(conan/static/archive.cmake)
endif()

if(JEVCORE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
