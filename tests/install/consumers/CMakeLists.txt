# -DLANGUAGE=C or CXX chooses the program, and -DREQUEST adds to what is asked of find_package.
cmake_minimum_required(VERSION 3.16)
project(consumer ${LANGUAGE})

find_package(perfkit ${REQUEST} REQUIRED)
if(LANGUAGE STREQUAL "C")
  add_executable(summarize summarize.c)
  target_link_libraries(summarize PRIVATE perfkit::perfkit-c)
else()
  add_executable(summarize summarize.cc)
  target_link_libraries(summarize PRIVATE perfkit::perfkit)
endif()
