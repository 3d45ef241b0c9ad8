find_package(httplib CONFIG QUIET GLOBAL)
if(NOT TARGET httplib::httplib)
  # Debian's build has no CMake package.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()
find_package(Threads REQUIRED)

sectorkit_library(viewer sectorkit::check sectorkit::convert sectorkit::levels sectorkit::regions
                  sectorkit::reject)
target_link_libraries(sectorkit_viewer PRIVATE httplib::httplib Threads::Threads ZLIB::ZLIB
                                               nlohmann_json::nlohmann_json)
find_path(BOOST_INCLUDE_DIR boost/archive/iterators/base64_from_binary.hpp REQUIRED)
target_include_directories(sectorkit_viewer SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})

# The page's files become string literals.
file(GLOB files CONFIGURE_DEPENDS page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(literals "")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND literals "{\"${name}\", R\"page(${text})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@literals@" @ONLY)
target_include_directories(sectorkit_viewer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
