// Copies of whole cache lines, to and from arrays that are too large for the host's caches.
#pragma once

#include "simd/kernels/pack.h"

namespace asc_model::simd {
namespace {

// Memory serves several streams faster than one, so the quarters are copied side by side.
void fetch_lines(void* dst, const void* src, size_t count, uintptr_t next) {
    constexpr size_t kStreams = 4;
    const auto copy_line = [&](size_t i) {
        __builtin_prefetch(reinterpret_cast<const void*>(next + i * sizeof(uint32_t)), 0, 2);
        for (size_t j = 0; j < kGroup; j += kLanes) store(dst, i + j, load<uint32_t>(src, i + j));
    };
    const size_t part = count / (kStreams * kGroup) * kGroup;
    for (size_t i = 0; i < part; i += kGroup) {
        for (size_t stream = 0; stream < kStreams; ++stream) copy_line(stream * part + i);
    }
    for (size_t i = kStreams * part; i < count; i += kGroup) copy_line(i);
}

// `dst` starts a line. A store that bypasses the cache need not read its line first.
void stream_lines(void* dst, const void* src, size_t count) {
#if ASC_SIMD_LANES == 16
    for (size_t i = 0; i < count; i += kLanes) {
        _mm512_stream_si512(static_cast<__m512i*>(dst) + i / kLanes,
                            (__m512i)load<uint32_t>(src, i));
    }
    _mm_sfence();
#elif ASC_SIMD_LANES == 8
    for (size_t i = 0; i < count; i += kLanes) {
        _mm256_stream_si256(static_cast<__m256i*>(dst) + i / kLanes,
                            (__m256i)load<uint32_t>(src, i));
    }
    _mm_sfence();
#else
    __builtin_memcpy(dst, src, count * sizeof(uint32_t));
#endif
}

}  // namespace
}  // namespace asc_model::simd
