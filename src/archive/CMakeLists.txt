include(${PROJECT_SOURCE_DIR}/cmake/libzip.cmake)
if(NOT TARGET libzip::zip)
  message(FATAL_ERROR "libzip was not found")
endif()

find_package(LibLZMA REQUIRED)

sectorkit_library(archive sectorkit::wad)
target_link_libraries(sectorkit_archive PRIVATE libzip::zip LibLZMA::LibLZMA ZLIB::ZLIB)
