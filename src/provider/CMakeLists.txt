jevcore_module(
  provider
  diagnosis.cpp
  http_provider.cpp
  mock_provider.cpp
  wire.cpp)
target_link_libraries(jevcore_provider PUBLIC jevcore_egress)
