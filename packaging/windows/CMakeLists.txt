# What sectorkit.exe needs beyond the portable program.
set(manifest ${CMAKE_CURRENT_SOURCE_DIR}/sectorkit.manifest)
configure_file(sectorkit.rc.in sectorkit.rc)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/sectorkit.rc PROPERTIES OBJECT_DEPENDS ${manifest})
add_library(windows_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/sectorkit.rc)
target_link_libraries(sectorkit PRIVATE windows_resources)

# Linux's 8 MiB, in place of 2. Every thread gets this much.
target_link_options(sectorkit PRIVATE LINKER:--stack,8388608)
