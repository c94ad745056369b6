jevcore_module(
  base
  glob.cpp
  json.cpp
  json_dump.cpp
  json_parse.cpp
  text.cpp
  text_windows.cpp)
target_link_libraries(jevcore_base PUBLIC $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                          $<BUILD_INTERFACE:fmt::fmt-header-only>)

# Within GCC's usual budget, the JSON lexer makes two calls for each byte and takes 70% longer.
target_compile_options(
  jevcore_base
  PRIVATE "$<$<CXX_COMPILER_ID:GNU>:--param=max-inline-insns-single=200;--param=inline-unit-growth=200>")
