add_executable(make_level make_level.cpp)
target_link_libraries(make_level PRIVATE test_support)

add_library(timed_run STATIC timed_run.cpp)
target_link_libraries(timed_run PUBLIC test_support)
foreach(name compare compare_nodes)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE timed_run)
endforeach()

add_executable(region_layouts region_layouts.cpp)
target_link_libraries(region_layouts PRIVATE test_support sectorkit::regions)

add_executable(make_risen3d make_risen3d.cpp)
target_link_libraries(make_risen3d PRIVATE test_support)

add_executable(library library.cpp)
target_link_libraries(library PRIVATE test_support sectorkit::check sectorkit::convert sectorkit::reject)
