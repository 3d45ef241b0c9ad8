find_package(Threads REQUIRED)

sectorkit_library(viewer sectorkit::convert)
target_link_libraries(sectorkit_viewer PRIVATE Threads::Threads ZLIB::ZLIB nlohmann_json::nlohmann_json)

# Debian's libevent has no CMake package.
find_path(LIBEVENT_INCLUDE_DIR event2/http.h REQUIRED)
target_include_directories(sectorkit_viewer SYSTEM PRIVATE ${LIBEVENT_INCLUDE_DIR})
set(parts extra core)
if(NOT WIN32)
  list(PREPEND parts pthreads)
endif()
foreach(part IN LISTS parts)
  find_library(LIBEVENT_${part} event_${part} REQUIRED)
  target_link_libraries(sectorkit_viewer PRIVATE ${LIBEVENT_${part}})
endforeach()
target_link_libraries(sectorkit_viewer PRIVATE "$<$<PLATFORM_ID:Windows>:ws2_32;iphlpapi>")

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

# The macros of windows.h, which libevent includes, would leak; and a change to the page should
# compile nothing else.
set_source_files_properties(server/http.cpp server/page_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
