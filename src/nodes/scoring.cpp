#include "nodes/scoring_simd.hpp"

namespace sectorkit::nodes {

#ifdef __x86_64__
const ScoreKernel baseline_score = score<xsimd::sse2>;
#else
const ScoreKernel baseline_score = score<xsimd::default_arch>;
#endif

ScoreKernel best_score() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return avx2_score;
#endif
  return baseline_score;
}

}  // namespace sectorkit::nodes
