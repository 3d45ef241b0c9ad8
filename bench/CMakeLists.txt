add_executable(make_level make_level.cpp)
target_link_libraries(make_level PRIVATE test_support)

add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE test_support sectorkit::reject)

add_executable(region_layouts region_layouts.cpp)
target_link_libraries(region_layouts PRIVATE test_support sectorkit::regions)

add_executable(make_risen3d make_risen3d.cpp)
target_link_libraries(make_risen3d PRIVATE test_support)

add_executable(library library.cpp)
target_link_libraries(library PRIVATE test_support sectorkit::check sectorkit::convert sectorkit::reject)
