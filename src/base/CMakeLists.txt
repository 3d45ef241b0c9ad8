find_package(OpenMP REQUIRED)
sectorkit_library(base fmt::fmt)
target_link_libraries(sectorkit_base PRIVATE OpenMP::OpenMP_CXX)
