cmake_minimum_required(VERSION 3.25)
project(sectorkit VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Level builder and toolkit for sector maps")

option(SECTORKIT_PROGRAM "Build the program, and not only the library" ON)
option(SECTORKIT_THREADS "Work on several threads, with OpenMP" ON)
option(SECTORKIT_TESTS "Build the tests and the benchmarks" OFF)

if(WIN32)
  enable_language(RC)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
  # The checkout's path in an assertion's text would keep other checkouts from using the cache.
  add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

# Fused multiply-add would make output depend on the processor.
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
                    -Wno-missing-field-initializers -ffp-contract=off)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

include(cmake/targets.cmake)
include(cmake/symbols.cmake)
sectorkit_add_folders(src)
get_property(libraries GLOBAL PROPERTY sectorkit_src_libraries)
foreach(library IN LISTS libraries)
  sectorkit_hide_symbols(sectorkit_${library})
endforeach()
if(SECTORKIT_PROGRAM)
  sectorkit_add_folders(apps)
endif()

if(SECTORKIT_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  sectorkit_add_folders(tests)
  # No test runs the benchmarks, so one build of them is enough.
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
    add_subdirectory(bench EXCLUDE_FROM_ALL)
  else()
    add_subdirectory(bench)
  endif()
endif()

add_subdirectory(packaging)
