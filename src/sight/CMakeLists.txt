sectorkit_library(sight sectorkit::geometry)
sectorkit_use_simd(sight simd/kernels_avx2.cpp)
