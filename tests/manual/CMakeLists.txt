# The examples run the program that users get, on whole games, which sanitizers would make slow.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES sanitize)
  return()
endif()
sectorkit_test(manual)
add_dependencies(manual_test sectorkit)
target_compile_definitions(manual_test PRIVATE SECTORKIT_PROGRAM="$<TARGET_FILE:sectorkit>")
