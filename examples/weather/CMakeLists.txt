# A small project that is slow to build for several reasons, which `perfkit explain` finds.
cmake_minimum_required(VERSION 3.20)
project(weather CXX)
set(CMAKE_CXX_STANDARD 20)

add_executable(simulate simulate.cc)
add_custom_command(OUTPUT odds.h COMMAND simulate odds.h DEPENDS simulate)

add_executable(weather main.cc forecast.cc humidity.cc pressure.cc rain.cc wind.cc odds.h)
target_include_directories(weather PRIVATE ${CMAKE_BINARY_DIR})
