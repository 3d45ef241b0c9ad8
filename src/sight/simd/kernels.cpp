#include "sight/simd/kernels.hpp"

#include "sight/simd/beam_flow_simd.hpp"
#include "sight/simd/hit_test_simd.hpp"

namespace sectorkit::sight {

#ifdef __x86_64__
using Baseline = xsimd::sse2;
#else
using Baseline = xsimd::default_arch;
#endif

const Kernels baseline_kernels{HitTester<Baseline>::run, BeamFlower<Baseline>::run,
                               BeamFlower<Baseline>::lanes};

const Kernels& best_kernels() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return avx2_kernels;
#endif
  return baseline_kernels;
}

}  // namespace sectorkit::sight
