# What sectorkit.exe needs beyond the portable program.
set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/sectorkit.manifest)
configure_file(sectorkit.rc.in sectorkit.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sectorkit.rc PROPERTIES OBJECT_DEPENDS ${manifest})
add_library(windows_parts OBJECT ${CMAKE_CURRENT_BINARY_DIR}/sectorkit.rc)
target_link_libraries(sectorkit PRIVATE windows_parts)

# Linux's 8 MiB, in place of 2. Every thread gets this much.
target_link_options(sectorkit PRIVATE LINKER:--stack,8388608)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  set(symbol _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_sources(windows_parts PRIVATE utf8_paths.cpp)
  set_source_files_properties(utf8_paths.cpp PROPERTIES COMPILE_DEFINITIONS WRAPPED_SYMBOL="${symbol}")
  target_link_options(sectorkit PRIVATE LINKER:--wrap,${symbol})
endif()
