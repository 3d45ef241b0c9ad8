sectorkit_library(nodes sectorkit::reject)
sectorkit_use_simd(nodes scoring_avx2.cpp avx2)
