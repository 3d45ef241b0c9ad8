sectorkit_library(sight sectorkit::geometry)
sectorkit_use_simd(sight simd/kernels_avx2.cpp avx2)
sectorkit_use_simd(sight simd/kernels_avx512.cpp avx512f)
