sectorkit_library(sight sectorkit::geometry)

# Debian's CMake package for xsimd links a library that it does not need.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)
target_include_directories(sectorkit_sight SYSTEM PRIVATE ${XSIMD_INCLUDE_DIR})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(simd/kernels_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC spills 32-byte vectors with aligned moves, to a stack that Windows aligns to only 16
    # (GCC bug 54412). This makes the assembler write unaligned ones, which are as fast.
    set_property(SOURCE simd/kernels_avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# It has its own instruction set.
set_source_files_properties(simd/kernels_avx2.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
