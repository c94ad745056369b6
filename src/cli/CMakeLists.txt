jevcore_module(
  cli
  console.cpp
  display.cpp
  doctor.cpp
  gate.cpp
  hook_event.cpp
  hook_reply.cpp
  host_config.cpp
  hosts.cpp
  inputs.cpp
  invocation.cpp
  item_source.cpp
  item_stream.cpp
  judgments.cpp
  outcome.cpp
  serve.cpp)
target_link_libraries(jevcore_cli PUBLIC jevcore_app PRIVATE CLI11::CLI11)

add_executable(jevcore-mcp main.cpp)
target_link_libraries(jevcore-mcp PRIVATE jevcore_cli)
set_target_properties(jevcore-mcp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  # A target of its own, because the resource compiler refuses the C++ compiler's options.
  add_library(jevcore_manifest OBJECT ../io/windows.rc)
  set_target_properties(jevcore_manifest PROPERTIES COMPILE_OPTIONS "")
  target_link_libraries(jevcore-mcp PRIVATE jevcore_manifest)
endif()
