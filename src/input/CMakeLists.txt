jevcore_module(input)
target_link_libraries(jevcore_input PUBLIC jevcore_io jevcore_judge
                      PRIVATE libcsv::libcsv PkgConfig::CMARK PkgConfig::EXPAT PkgConfig::MINIZIP)
