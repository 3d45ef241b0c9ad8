option(SECTORKIT_FUZZERS "Link the fuzz targets with libFuzzer; needs clang" OFF)
if(NOT UNIX)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB targets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_fuzzer.cpp)
list(TRANSFORM targets REPLACE "_fuzzer\\.cpp$" "")
list(TRANSFORM targets REPLACE ".+" "TARGET(\\0)\n" OUTPUT_VARIABLE lines)
string(CONCAT lines ${lines})
file(CONFIGURE OUTPUT targets.inc CONTENT "${lines}")

add_executable(fuzzer ${sources})
target_include_directories(fuzzer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(fuzzer PRIVATE test_support sectorkit::cli)
set_target_properties(fuzzer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(NOT SECTORKIT_FUZZERS)
  # Never built: it gives clang-tidy and editors their compile commands.
  set_target_properties(fuzzer PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
foreach(name IN LISTS targets)
  add_test(NAME ${name}_fuzzer COMMAND fuzzer --target=${name} --seeds=${name}_seeds -runs=0)
endforeach()
