jevcore_module(
  mcp
  envelope_scanner.cpp
  framer.cpp
  methods.cpp
  server.cpp)
target_link_libraries(jevcore_mcp PUBLIC jevcore_base)
