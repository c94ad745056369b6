include(CMakeFindDependencyMacro)

find_dependency(Threads)
find_dependency(CURL 7.87)
find_dependency(SQLite3)
find_dependency(Iconv)
find_dependency(PkgConfig)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(CMARK REQUIRED IMPORTED_TARGET libcmark)
# libcsv ships neither a CMake package nor a pkg-config file.
if(NOT TARGET libcsv::libcsv)
  find_library(LIBCSV_LIBRARY csv REQUIRED)
  add_library(libcsv::libcsv INTERFACE IMPORTED)
  target_link_libraries(libcsv::libcsv INTERFACE ${LIBCSV_LIBRARY})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/jevcore-targets.cmake)
