#ifdef __x86_64__

#include "sight/hit_test_simd.hpp"
#include "sight/kernels.hpp"

namespace sectorkit::sight {

const Kernels avx2_kernels{run_hit_test<xsimd::avx2>};

}  // namespace sectorkit::sight

#endif
