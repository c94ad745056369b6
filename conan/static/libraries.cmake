# The targets that src/dependencies.cmake otherwise finds on the system, built from source.
set(JEVCORE_LIBRARIES_DIR ${PROJECT_SOURCE_DIR}/build/libraries
    CACHE PATH "Where the static libraries' sources and builds are kept")
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/build-libraries ${JEVCORE_STATIC_PLATFORM}
                        ${JEVCORE_LIBRARIES_DIR} COMMAND_ERROR_IS_FATAL ANY)
set(library_sources ${JEVCORE_LIBRARIES_DIR}/sources)
set(library_prefix ${JEVCORE_LIBRARIES_DIR}/${JEVCORE_STATIC_PLATFORM})

function(import_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "HEADERS" "ARCHIVES;DEFINITIONS")
  list(TRANSFORM library_ARCHIVES REPLACE ".+" "${library_prefix}/lib/lib\\0.a")
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${library_HEADERS})
  target_compile_definitions(${target} INTERFACE ${library_DEFINITIONS})
  target_link_libraries(${target} INTERFACE ${library_ARCHIVES})
endfunction()

import_library(nlohmann_json::nlohmann_json HEADERS ${library_sources}/nlohmann-json3/include)
import_library(CLI11::CLI11 HEADERS ${library_sources}/cli11/include)
import_library(fmt::fmt-header-only HEADERS ${library_sources}/fmtlib/include
               DEFINITIONS FMT_HEADER_ONLY)
import_library(PkgConfig::UTF8PROC HEADERS ${library_prefix}/include
               ARCHIVES utf8proc DEFINITIONS UTF8PROC_STATIC)
import_library(SQLite::SQLite3 HEADERS ${library_prefix}/include ARCHIVES sqlite3)
import_library(libcsv::libcsv HEADERS ${library_prefix}/include ARCHIVES csv)
import_library(PkgConfig::CMARK HEADERS ${library_prefix}/include
               ARCHIVES cmark DEFINITIONS CMARK_STATIC_DEFINE)
import_library(PkgConfig::XLSXWRITER HEADERS ${library_prefix}/include ARCHIVES xlsxwriter z)
import_library(PkgConfig::MINIZIP HEADERS ${library_prefix}/include ARCHIVES unzip xlsxwriter z)
import_library(PkgConfig::EXPAT HEADERS ${library_prefix}/include
               ARCHIVES expat DEFINITIONS XML_STATIC)
import_library(PkgConfig::PCRE2 HEADERS ${library_prefix}/include
               ARCHIVES pcre2-8 DEFINITIONS PCRE2_STATIC)
import_library(CURL::libcurl HEADERS ${library_prefix}/include
               ARCHIVES curl nghttp2 ssl crypto DEFINITIONS CURL_STATICLIB)

if(WIN32)
  import_library(Iconv::Iconv HEADERS ${library_prefix}/include ARCHIVES iconv)
  target_link_libraries(CURL::libcurl INTERFACE ws2_32 crypt32 bcrypt iphlpapi secur32)
  add_link_options(-static)
else()
  # glibc has iconv, and loads the tables of most encodings from the system when they are asked for.
  import_library(Iconv::Iconv)
  target_link_libraries(CURL::libcurl INTERFACE Threads::Threads)
  add_link_options(-static-libstdc++ -static-libgcc)
  # A start then touches fewer pages.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
  # OpenSSL's tables hold most of the relocations, which every start would otherwise read unpacked.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_link_options("LINKER:-z,pack-relative-relocs")
    # Only OpenSSL is in .init, to probe the processor, which it does anyway on first use.
    add_link_options("LINKER:-init=none")
  endif()
endif()
