include(CMakePackageConfigHelpers)

install(TARGETS jevcore-mcp COMPONENT program)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/jevcore)
list(TRANSFORM library_modules PREPEND jevcore_ OUTPUT_VARIABLE library_targets)
install(TARGETS ${library_targets} EXPORT jevcore COMPONENT library)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE COMPONENT library)
install(EXPORT jevcore NAMESPACE jevcore:: FILE jevcore-targets.cmake
        DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(jevcore-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES jevcore-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/jevcore-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)
