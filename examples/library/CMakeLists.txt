cmake_minimum_required(VERSION 3.25)
project(examples LANGUAGES C CXX)

find_package(sectorkit 0.3 REQUIRED)

add_executable(load_level load_level.c)
target_link_libraries(load_level PRIVATE sectorkit::sectorkit)

add_executable(check_and_build check_and_build.cpp)
target_link_libraries(check_and_build PRIVATE sectorkit::tools)
