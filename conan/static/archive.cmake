# Gathers the licences of all that is linked in, beside the program, and archives the two.
set(licences ${PROJECT_BINARY_DIR}/licenses)
foreach(name cli11 cmark curl expat fmtlib libcsv libxlsxwriter nghttp2 nlohmann-json3 openssl
             pcre2 sqlite3 utf8proc zlib)
  set(source ${library_sources}/${name})
  # Debian's account also covers code that a library has taken in, such as PCRE2's JIT compiler.
  file(GLOB texts LIST_DIRECTORIES false
       ${source}/COPYING* ${source}/LICEN[CS]E* ${source}/License.txt ${source}/debian/copyright)
  if(NOT texts)
    message(FATAL_ERROR "${source} has no licence file")
  endif()
  file(COPY ${texts} DESTINATION ${licences}/${name})
  if(EXISTS ${source}/version)
    file(COPY ${source}/version DESTINATION ${licences}/${name})
  elseif(EXISTS ${source}/debian/changelog)
    file(STRINGS ${source}/debian/changelog release LIMIT_COUNT 1)
    string(REGEX MATCH "^[^)]*\\)" release "${release}")
    file(WRITE ${licences}/${name}/version "${release}\n")
  endif()
endforeach()

# libcsv is under the LGPL, so whoever has the program must be able to link it with a libcsv of
# their own. That takes the source of both.
file(COPY ${library_sources}/libcsv/libcsv.c ${library_sources}/libcsv/csv.h
          ${CMAKE_CURRENT_LIST_DIR}/RELINKING.md DESTINATION ${licences}/libcsv)
add_custom_target(
  program_source ALL
  COMMAND ${CMAKE_COMMAND} -E tar czf ${licences}/libcsv/jevcore-source.tar.gz CMakeLists.txt
          CMakePresets.json LICENSE README.md conan docs include protocol smoke/machine.sh src
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

if(WIN32)
  # Its first lines are its licence.
  file(COPY ${library_sources}/glib2.0/glib/win_iconv.c DESTINATION ${licences}/win-iconv)
  file(COPY /usr/share/doc/mingw-w64-common/copyright DESTINATION ${licences}/mingw-w64)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ)
endif()

set(in_archive DESTINATION . COMPONENT archive EXCLUDE_FROM_ALL)
install(PROGRAMS $<TARGET_FILE:jevcore-mcp> ${in_archive})
install(FILES LICENSE README.md ${in_archive})
install(DIRECTORY docs ${licences} ${in_archive})

string(TOLOWER "jevcore-mcp-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} archive /)
set(CPACK_PACKAGE_CHECKSUM SHA256)
include(CPack)
