# One library a module, so that a call against the direction of the layers fails to link.
# A module is every source under its folder, less those for other systems and any `main.cpp`.
function(jevcore_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix[^/]*$|/main[.]cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows[^/]*$|/main[.]cpp$")
  endif()
  add_library(jevcore_${name} STATIC ${sources})
  target_compile_features(jevcore_${name} PUBLIC cxx_std_23)
  target_include_directories(
    jevcore_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

set(library_modules base secrets egress provider judge schedule io store settings input run)
foreach(module ${library_modules} measure output mcp tools hosts gates probe cli)
  add_subdirectory(${module})
endforeach()

include(install.cmake)
