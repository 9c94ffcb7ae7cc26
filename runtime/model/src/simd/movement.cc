// The operations that move elements without looking at them.
#include <cstring>

#include "simd/staging.h"

namespace asc_model::simd {
namespace {

constexpr size_t kLineBytes = kGroup * sizeof(uint32_t);

// One element in every position of a word.
uint64_t replicated(size_t width, const void* element) {
    const auto spread = [element](auto value) {
        std::memcpy(&value, element, sizeof value);
        return value * (UINT64_MAX / static_cast<decltype(value)>(UINT64_MAX));
    };
    return width == 4   ? spread(uint32_t{})
           : width == 2 ? spread(uint16_t{})
           : width == 1 ? spread(uint8_t{})
                        : spread(uint64_t{});
}

// `group` is room for a repeating element's copies.
Stream as_stream(size_t width, Source source, uint64_t (&group)[kGroup]) {
    if (!source.repeats) return {source.data, SIZE_MAX};
    std::fill_n(group, kGroup, replicated(width, source.data));
    return {group, 0};
}

}  // namespace

void fill(size_t width, void* dst, const void* element, size_t count) {
    const uint64_t word = replicated(width, element);
    const size_t bytes = width * count;
    const size_t in_words = bytes - bytes % sizeof word;
    for (size_t at = 0; at < in_words; at += sizeof word) {
        std::memcpy(advanced(dst, at), &word, sizeof word);
    }
    if (in_words < bytes) std::memcpy(advanced(dst, in_words), &word, bytes - in_words);
}

void fetch(void* dst, const void* src, size_t bytes, uintptr_t next) {
    const auto* const from = static_cast<const std::byte*>(src);
    const size_t lines = bytes - bytes % kLineBytes;
    kernels().fetch_lines(dst, src, lines / sizeof(uint32_t), next);
    std::memcpy(advanced(dst, lines), from + lines, bytes - lines);
}

void stream(void* dst, const void* src, size_t bytes) {
    const auto* const from = static_cast<const std::byte*>(src);
    const size_t head = std::min(-reinterpret_cast<uintptr_t>(dst) % kLineBytes, bytes);
    const size_t tail = bytes - (bytes - head) % kLineBytes;
    kernels().stream_lines(advanced(dst, head), from + head, (tail - head) / sizeof(uint32_t));
    std::memcpy(dst, src, head);
    std::memcpy(advanced(dst, tail), from + tail, bytes - tail);
}

void select(size_t width, void* dst, const uint8_t* bits, Source set, Source clear, size_t count) {
    alignas(64) uint64_t groups[2][kGroup];
    const size_t done = count - count % kGroup;
    kernels().select[__builtin_ctzll(width)](dst, bits, as_stream(width, set, groups[0]),
                                             as_stream(width, clear, groups[1]), done);
    with_width(width, [&](auto bytes) {
        for (size_t i = done; i < count; ++i) {
            const Source chosen = bits[i / 8] >> i % 8 & 1 ? set : clear;
            std::memmove(advanced(dst, i * bytes), advanced(chosen, i * bytes).data, bytes);
        }
    });
}

void deinterleave(size_t width, void* even, void* odd, const void* src, size_t pairs) {
    const size_t done = pairs - pairs % kGroup;
    kernels().deinterleave[__builtin_ctzll(width)](even, odd, src, done);
    with_width(width, [&](auto bytes) {
        for (size_t i = done; i < pairs; ++i) {
            const char* pair = static_cast<const char*>(src) + 2 * i * bytes;
            std::memcpy(advanced(even, i * bytes), pair, bytes);
            std::memcpy(advanced(odd, i * bytes), pair + bytes, bytes);
        }
    });
}

}  // namespace asc_model::simd
