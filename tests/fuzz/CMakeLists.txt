option(SECTORKIT_FUZZERS "Link the fuzz targets with libFuzzer; needs clang" OFF)
if(NOT UNIX)
  return()
endif()

file(GLOB shared CONFIGURE_DEPENDS *.cpp)
file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.cpp)
list(REMOVE_ITEM shared ${targets})
add_library(fuzz_support STATIC EXCLUDE_FROM_ALL ${shared})
target_link_libraries(fuzz_support PUBLIC test_support sectorkit::cli)

if(NOT SECTORKIT_FUZZERS)
  # Never built: it gives clang-tidy and editors their compile commands.
  target_sources(fuzz_support PRIVATE ${targets})
  return()
endif()

foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE fuzz_support)
  # libFuzzer's reference to the mutator is weak, and would not draw it from the library.
  target_link_options(${name} PRIVATE -fsanitize=fuzzer LINKER:-u,LLVMFuzzerCustomMutator)
  add_test(NAME ${name} COMMAND ${name} --seeds=${name}_seeds -runs=0)
endforeach()
