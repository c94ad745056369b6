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
