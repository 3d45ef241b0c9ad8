#ifdef __x86_64__

#include "nodes/scoring_simd.hpp"

namespace sectorkit::nodes {

const ScoreKernel avx2_score = score<xsimd::avx2>;

}  // namespace sectorkit::nodes

#endif
