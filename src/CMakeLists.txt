# One library a module, so that a call against the direction of the layers fails to link.
function(jevcore_module name)
  add_library(jevcore_${name} STATIC ${ARGN})
  target_compile_features(jevcore_${name} PUBLIC cxx_std_23)
  target_include_directories(
    jevcore_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

set(library_modules base secrets egress provider judge mcp io app)
foreach(module ${library_modules} cli)
  add_subdirectory(${module})
endforeach()

include(install.cmake)
