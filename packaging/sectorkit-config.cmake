# The libraries are static, so a program links what they use. Their headers need none of it.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(LibLZMA)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(PNG)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/libzip.cmake)
if(NOT TARGET libzip::zip)
  set(sectorkit_FOUND FALSE)
  set(sectorkit_NOT_FOUND_MESSAGE "sectorkit needs libzip, and pkg-config to find it.")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/sectorkit-targets.cmake)
