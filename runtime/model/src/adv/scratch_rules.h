// The words of the catalog's `scratch` field: how much UB a high-level call works in.
//
// The model's check and the host's size functions both use them, so they know nothing of a core.
#pragma once

#include <algorithm>
#include <cstdint>

#include "machine/hardware.h"

namespace asc_model::scratch {

// The generator supplies it as the first argument.
struct Of {
    int npu_arch;
    int64_t elements;  // Of a source, if the call has `lanes`.
    int64_t width;     // Of an element.

    constexpr bool is_310p() const { return npu_arch == 2002; }
    constexpr bool is_950() const { return npu_arch == 3510; }
    constexpr bool is_wide() const { return width == 4; }
    // The size of a temporary like the source.
    constexpr int64_t temporary() const { return std::max(elements * width, kRepeatBytes); }
};

struct Need {
    int64_t least = 0;  // In bytes. With this much, the call works a repeat at a time.
    int64_t most = 0;   // More makes it no faster.
    // `most` as so many times the source's bytes, and some more.
    int64_t copies = 0;
    int64_t extra = 0;
    bool reuses_sources = false;  // They hold nothing of use afterwards.
    int64_t limit = INT64_MAX;    // It touches no more of its hidden scratch.
};

constexpr Need none(Of) { return {}; }

constexpr Need bytes(Of, int64_t count) { return {count, count, 0, count}; }

// So many temporaries like the source, for elements of 16 and of 32 bits.
constexpr Need copies(Of of, int64_t narrow, int64_t wide) {
    const int64_t count = of.is_wide() ? wide : narrow;
    return {count * kRepeatBytes, count * of.temporary(), count};
}

// The same, where a source of 32 bits may serve as one of them.
constexpr Need copies(Of of, int64_t narrow, int64_t wide, bool reuse) {
    Need need = copies(of, narrow, wide - reuse);
    need.reuses_sources = reuse && of.is_wide();
    return need;
}

// So many temporaries of float32, whatever the source's type.
constexpr Need floats(Of of, int64_t count) {
    const int64_t least = count * kRepeatBytes;
    return {least, std::max(least, count * of.elements * 4), count * 4 / of.width};
}

constexpr Need gated_relu(Of of) {
    return of.is_wide() ? bytes(of, kRepeatBytes) : copies(of, 6, 0);
}

// A buffer from which to copy a constant: as much as one instruction can fill.
constexpr Need staging(Of) {
    return {kBlockBytes, 255 * kRepeatBytes, 0, 0, false, 255 * kRepeatBytes};
}

// A byte for each element.
constexpr Need flags(Of of) {
    const int64_t least = kRepeatBytes / of.width;
    return {least, std::max(least, of.elements), 1};
}

constexpr Need exponential(Of of, bool reuse) {
    return of.is_wide() ? copies(of, 0, 3, reuse) : floats(of, 4);
}

constexpr Need binary_logarithm(Of of) { return of.is_wide() ? Need{} : floats(of, 1); }

constexpr Need rounding(Of of) {
    return of.is_950() ? Need{} : of.is_310p() ? copies(of, 2, 1) : copies(of, 1, 0);
}

// The 950 cannot work through these a part at a time.
constexpr Need at_once(Need need) { return {need.most, need.most, need.copies, need.extra}; }

constexpr Need digamma(Of of, bool reuse) {
    return of.is_950() ? at_once(copies(of, 4, 0)) : copies(of, 16, 7, reuse);
}

constexpr Need log_gamma(Of of, bool reuse) {
    return of.is_950() ? Need{of.elements * 4, of.elements * 4, 4 / of.width}
                       : copies(of, 26, 8, reuse);
}

// What the 950 needs to reduce an angle exactly.
constexpr Need angles(Of of, bool exact = true) {
    if (!exact) return {};
    const int64_t size = 8 * round_up(of.elements, 32) + kBlockBytes;
    return {size, size, 8 / of.width, of.is_wide() ? kBlockBytes : 0};
}

constexpr Need power(Of of, bool integers, bool has_scalar) {
    if (of.is_950())
        return integers ? Need{} : Need{12 * of.elements, 12 * of.elements, 12 / of.width};
    const int64_t count =
        of.is_wide() ? (integers ? 6 : 4) + has_scalar + of.is_310p() : 14 + 2 * of.is_310p();
    const int64_t repeat = 64 * of.width, extra = integers ? 0 : kRepeatBytes;
    return {count * repeat + extra, count * std::max(of.elements * of.width, repeat) + extra, count,
            extra};
}

}  // namespace asc_model::scratch
