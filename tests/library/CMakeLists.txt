cmake_minimum_required(VERSION 3.25)
project(example CXX)

find_package(jevcore REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE jevcore::jevcore)
