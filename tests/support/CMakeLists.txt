file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC sectorkit::project)
find_package(LibLZMA REQUIRED)
target_link_libraries(test_support PRIVATE LibLZMA::LibLZMA)
set_source_files_properties(files.cpp PROPERTIES COMPILE_DEFINITIONS SECTORKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(test_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These have their own engine's sectors, or their own geometry, under the usual names.
set_source_files_properties(build_writer.cpp engine_level.cpp jedi_writer.cpp sight_oracle.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
