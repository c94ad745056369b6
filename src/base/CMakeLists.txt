jevcore_module(base)
target_link_libraries(jevcore_base PUBLIC $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                          $<BUILD_INTERFACE:fmt::fmt-header-only>)
target_link_libraries(jevcore_base PRIVATE PkgConfig::UTF8PROC Iconv::Iconv)
