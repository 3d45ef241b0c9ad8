sectorkit_library(geometry sectorkit::base)

# CGAL's own package would link GMP, which integer predicates do not need.
find_path(CGAL_INCLUDE_DIR CGAL/Constrained_Delaunay_triangulation_2.h REQUIRED)
target_include_directories(sectorkit_geometry SYSTEM PRIVATE ${CGAL_INCLUDE_DIR})
target_compile_definitions(sectorkit_geometry PRIVATE CGAL_DISABLE_GMP CGAL_NDEBUG
                                                      CGAL_DISABLE_ROUNDING_MATH_CHECK)

# CGAL is slow to compile.
set_source_files_properties(triangulation.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
