jevcore_module(
  app
  arguments.cpp
  client.cpp
  config.cpp
  engine.cpp
  environment.cpp
  fields.cpp
  job.cpp
  list_reader.cpp
  proxy.cpp
  question_arguments.cpp
  result_json.cpp
  settings_table.cpp
  tool_service.cpp)
target_link_libraries(jevcore_app PUBLIC jevcore_io jevcore_judge jevcore_mcp)
set_target_properties(jevcore_app PROPERTIES EXPORT_NAME jevcore)
add_library(jevcore::jevcore ALIAS jevcore_app)

foreach(file tools.json file_arguments.json result_fields.json SKILL.md)
  cmake_path(GET file STEM variable)
  file(READ ${PROJECT_SOURCE_DIR}/protocol/${file} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
                                         ${PROJECT_SOURCE_DIR}/protocol/${file})
endforeach()
configure_file(embedded.cpp.in embedded.cpp @ONLY)
target_sources(jevcore_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
