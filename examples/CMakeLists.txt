cmake_minimum_required(VERSION 3.22)
project(warpmate_example CXX)

if(NOT TARGET warpmate::warpmate)
  find_package(warpmate REQUIRED)
endif()
add_executable(warpmate_example example.cpp)
target_link_libraries(warpmate_example PRIVATE warpmate::warpmate)
