cmake_minimum_required(VERSION 3.25)
project(load_level LANGUAGES CXX)

find_package(sectorkit 0.2 REQUIRED)

add_executable(load_level load_level.cpp)
target_link_libraries(load_level PRIVATE sectorkit::reject)
