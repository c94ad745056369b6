jevcore_module(
  egress
  cleared.cpp
  redactor.cpp
  report.cpp
  request.cpp)
target_link_libraries(jevcore_egress PUBLIC jevcore_base jevcore_secrets)
