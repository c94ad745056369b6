# Built on request, by ./measure and ./benchmark.
add_executable(scan_texts EXCLUDE_FROM_ALL scan_texts.cpp)
target_link_libraries(scan_texts PRIVATE jevcore_secrets)

add_executable(scan_benchmark EXCLUDE_FROM_ALL benchmark.cpp ../secrets/hostile.cpp
                                               ../secrets/recipe.cpp)
target_include_directories(scan_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(scan_benchmark PRIVATE JEVCORE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(scan_benchmark PRIVATE jevcore_secrets nlohmann_json::nlohmann_json
                                             fmt::fmt-header-only)
