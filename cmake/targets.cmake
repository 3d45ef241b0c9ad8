# Sets `result` to the names of the folders under `parent` that have a CMakeLists.txt. Further
# arguments are names to leave out.
function(sectorkit_folders result parent)
  set(parent ${PROJECT_SOURCE_DIR}/${parent})
  file(GLOB folders RELATIVE ${parent} CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
  list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
  list(REMOVE_ITEM folders "" ${ARGN})
  set(${result} ${folders} PARENT_SCOPE)
endfunction()

# Adds those folders to the build.
function(sectorkit_add_folders parent)
  sectorkit_folders(folders ${parent} ${ARGN})
  foreach(folder IN LISTS folders)
    add_subdirectory(${parent}/${folder})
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
