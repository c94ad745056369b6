jevcore_module(secrets scanner.hpp)
set_target_properties(jevcore_secrets PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(jevcore_secrets PRIVATE PkgConfig::PCRE2)
