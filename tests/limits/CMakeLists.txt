# These tests need Linux's process control, and a sanitizer's memory is past any cap.
if(NOT LINUX OR CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  return()
endif()

sectorkit_test(limits)
add_dependencies(limits_test sectorkit)
set_source_files_properties(process.cpp PROPERTIES COMPILE_DEFINITIONS
                            SECTORKIT_PROGRAM="$<TARGET_FILE:sectorkit>")
