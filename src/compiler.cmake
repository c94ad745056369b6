set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Designated initialisers leave out the members that have defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside std::string's own operators (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()

if(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -fstack-protector-strong
                      -ffunction-sections -fdata-sections)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(CheckPIESupported)
    check_pie_supported()
    add_compile_options(-fstack-clash-protection)
    add_link_options("LINKER:-z,relro,-z,now,-z,noexecstack,--as-needed,--gc-sections")
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
      add_compile_options(-fcf-protection)
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
      add_compile_options(-mbranch-protection=standard)
    endif()
  elseif(MINGW)
    add_link_options("LINKER:--dynamicbase,--high-entropy-va,--nxcompat,--gc-sections")
    # MinGW keeps the checks of the stack protector and of _FORTIFY_SOURCE in a library.
    add_link_options(-fstack-protector-strong)
  endif()
endif()

if(MINGW)
  # A module compiled as one file has more sections than a plain COFF object holds.
  add_compile_options(-Wa,-mbig-obj)
  # As on Linux. Every thread gets this much address space.
  add_link_options("LINKER:--stack,8388608")
  add_compile_definitions(WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
endif()
