#ifdef __x86_64__

#include "check/limits/column_clip_simd.hpp"

namespace sectorkit::check {

const ClipKernel avx2_clip = clip_columns<xsimd::avx2>;

}  // namespace sectorkit::check

#endif
