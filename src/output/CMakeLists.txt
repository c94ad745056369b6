jevcore_module(output)
target_link_libraries(jevcore_output PUBLIC jevcore_measure jevcore_run PRIVATE PkgConfig::XLSXWRITER)
