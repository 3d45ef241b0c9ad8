# Adds to the build each folder under `parent` that has a CMakeLists.txt.
function(sectorkit_add_folders parent)
  file(GLOB_RECURSE lists RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  list(TRANSFORM lists REPLACE "/CMakeLists.txt$" "")
  foreach(folder IN LISTS lists)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Makes the current folder the library sectorkit::NAME, with the folders in it that are no libraries
# of their own. Further arguments are what it links.
function(sectorkit_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB others */CMakeLists.txt)
  foreach(other IN LISTS others)
    cmake_path(REPLACE_FILENAME other *.cpp)
    file(GLOB theirs ${other})
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(sectorkit_${name} STATIC ${sources})
  add_library(sectorkit::${name} ALIAS sectorkit_${name})
  # Its sources compile as one, so no two may have the same file-local name.
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(sectorkit_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  # GCC takes a source that is included for a header.
  target_compile_options(sectorkit_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REGEX MATCH "^[a-z]+" root ${folder})
  target_include_directories(sectorkit_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${root}>)
  target_link_libraries(sectorkit_${name} PUBLIC ${ARGN})
  set_property(GLOBAL APPEND PROPERTY sectorkit_${root}_libraries ${name})
endfunction()

# Gives the library NAME xsimd, and compiles one of its sources apart from the others, for an
# instruction set such as avx2.
function(sectorkit_use_simd name source instructions)
  # Debian's CMake package for xsimd links a library that it does not need.
  find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)
  target_include_directories(sectorkit_${name} SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -m${instructions})
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
      # GCC spills 32-byte vectors with aligned moves, to a stack that Windows aligns to only 16
      # (GCC bug 54412). This makes the assembler write unaligned ones, which are as fast.
      set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
endfunction()

# Makes the current folder the test program NAME_test. Further arguments are what it links.
function(sectorkit_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_support GTest::gmock GTest::gtest_main ${ARGN})
  # Each file of tests has a namespace of its own name, so that they can share a unit.
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # Test bodies are slow to optimize and quick to run.
  target_compile_options(${name}_test PRIVATE -O0)
  if(SECTORKIT_FUZZERS)
    # No fuzzer runs them.
    target_compile_options(${name}_test PRIVATE -fno-sanitize=fuzzer-no-link)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()
