#ifdef __x86_64__

#include "sight/hit_test_simd.hpp"
#include "sight/kernels.hpp"

namespace sectorkit::sight {

const Kernels avx2_kernels{HitTester<xsimd::avx2>::run};

}  // namespace sectorkit::sight

#endif
