#ifdef __x86_64__

#include "sight/beam_flow_simd.hpp"
#include "sight/hit_test_simd.hpp"
#include "sight/kernels.hpp"

namespace sectorkit::sight {

const Kernels avx2_kernels{HitTester<xsimd::avx2>::run, BeamFlower<xsimd::avx2>::run,
                           BeamFlower<xsimd::avx2>::lanes};

}  // namespace sectorkit::sight

#endif
