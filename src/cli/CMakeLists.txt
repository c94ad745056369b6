jevcore_module(cli)
target_link_libraries(jevcore_cli PUBLIC jevcore_probe jevcore_tools PRIVATE CLI11::CLI11)

add_executable(jevcore-mcp main.cpp)
target_link_libraries(jevcore-mcp PRIVATE jevcore_cli)
set_target_properties(jevcore-mcp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  # A target of its own, because the resource compiler refuses the C++ compiler's options.
  add_library(jevcore_manifest OBJECT ../io/windows.rc)
  set_target_properties(jevcore_manifest PROPERTIES COMPILE_OPTIONS "")
  target_link_libraries(jevcore-mcp PRIVATE jevcore_manifest)
endif()
