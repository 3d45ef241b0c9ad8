#include "check/limits/column_clip_simd.hpp"

namespace sectorkit::check {

#ifdef __x86_64__
const ClipKernel baseline_clip = clip_columns<xsimd::sse2>;
#else
const ClipKernel baseline_clip = clip_columns<xsimd::default_arch>;
#endif

ClipKernel best_clip() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return avx2_clip;
#endif
  return baseline_clip;
}

}  // namespace sectorkit::check
