# Adds each folder under `parent` that has a CMakeLists.txt.
function(sectorkit_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Makes the current folder the library sectorkit::NAME. Further arguments are what it links.
function(sectorkit_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(sectorkit_${name} STATIC ${sources})
  add_library(sectorkit::${name} ALIAS sectorkit_${name})
  target_include_directories(sectorkit_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(sectorkit_${name} PUBLIC ${ARGN})
endfunction()

# Makes the current folder the test program NAME_test. Further arguments are what it links.
function(sectorkit_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE test_support GTest::gmock GTest::gtest_main ${ARGN})
  # Test bodies are slow to optimize and quick to run.
  target_compile_options(${name}_test PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()
