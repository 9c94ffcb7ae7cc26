// Element-wise operations and comparisons, for every type.
#include <cstring>

#include "simd/staging.h"

namespace asc_model::simd {
namespace {

constexpr bool may_overflow(Unary op) { return op == Unary::Abs || op == Unary::Neg; }

constexpr bool may_overflow(Binary op) {
    return op == Binary::Add || op == Binary::Sub || op == Binary::Mul;
}

// Finishes one chunk. A narrow integer's result has been clamped only to the range of its lane.
void finish(DType type, void* dst, void* lanes, size_t count, Saturation saturation) {
    if (saturation.integers && size_of(type) < 4) clamp_lanes(type, lanes, lanes, count);
    narrow(type, dst, lanes, count, Rounding::NearestEven, saturation.floats);
}

void map_span(Map kernel, DType type, void* dst, const void* src, size_t count,
              Saturation saturation) {
    const size_t width = size_of(type);
    if (width >= 4 && count % kGroup == 0) return kernel(dst, src, count);
    LaneBuffer buffer;
    for_each_chunk(count, [&](size_t first, size_t length) {
        const Stream x = widen(type, advanced(Source(src), first * width), length, buffer);
        void* out = advanced(dst, first * width);
        void* lanes = result_lanes(type, out, length, buffer);
        kernel(lanes, x.data, whole_groups(length));
        finish(type, out, lanes, length, saturation);
    });
}

}  // namespace

void apply(Unary op, DType type, void* dst, const void* src, size_t count, Saturation saturation) {
    saturation.integers &= may_overflow(op) && !is_float(type);
    const LaneKernels& lane = lane_kernels(type);
    const Map kernel =
        (saturation.integers ? lane.clamping_unary : lane.unary)[static_cast<int>(op)];
    map_span(kernel, type, dst, src, count, saturation);
}

void apply(Function f, DType type, void* dst, const void* src, size_t count,
           Saturation saturation) {
    saturation.integers = false;
    map_span(kernels().function[static_cast<int>(f)], type, dst, src, count, saturation);
}

void apply(Binary op, DType type, void* dst, Source a, Source b, size_t count,
           Saturation saturation) {
    saturation.integers &= may_overflow(op) && !is_float(type);
    const LaneKernels& lane = lane_kernels(type);
    const Zip kernel =
        (saturation.integers ? lane.clamping_binary : lane.binary)[static_cast<int>(op)];

    const size_t width = size_of(type);
    if (width >= 4 && count % kGroup == 0 && !a.repeats && !b.repeats) {
        return kernel(dst, {a.data, SIZE_MAX}, {b.data, SIZE_MAX}, count);
    }
    LaneBuffer buffers[3];
    for_each_chunk(count, [&](size_t first, size_t length) {
        const Stream x = widen(type, advanced(a, first * width), length, buffers[0]);
        const Stream y = widen(type, advanced(b, first * width), length, buffers[1]);
        void* out = advanced(dst, first * width);
        void* lanes = result_lanes(type, out, length, buffers[2]);
        kernel(lanes, x, y, whole_groups(length));
        finish(type, out, lanes, length, saturation);
    });
}

void accumulate(DType type, void* sum, const void* src, size_t count, Saturation saturation) {
    const size_t width = size_of(type);
    const auto element = [&](size_t i) { return advanced(Source(src), i * width).data; };
    if (type != DType::Float32) {
        std::memcpy(sum, src, width);
        for (size_t i = 1; i < count; ++i)
            apply(Binary::Add, type, sum, sum, element(i), 1, saturation);
        return;
    }
    float total = -0.0f;
    for (size_t i = 0; i < count; ++i) {
        float term;
        std::memcpy(&term, element(i), sizeof term);
        total += term;
    }
    const uint32_t bits = total == total ? Scalar(total).bits : kNanBits;
    std::memcpy(sum, &bits, sizeof bits);
}

void compare(Relation relation, DType type, uint8_t* bits, Source a, Source b, size_t count) {
    const Test kernel = lane_kernels(type).relation[static_cast<int>(relation)];
    const size_t width = size_of(type);
    LaneBuffer buffers[2];
    for_each_chunk(count, [&](size_t first, size_t length) {
        const Stream x = widen(type, advanced(a, first * width), length, buffers[0]);
        const Stream y = widen(type, advanced(b, first * width), length, buffers[1]);
        if (length >= kGroup) return kernel(bits + first / 8, x, y, length);
        uint16_t last;
        kernel(&last, x, y, kGroup);
        last &= (1u << length) - 1;
        std::memcpy(bits + first / 8, &last, (length + 7) / 8);
    });
}

}  // namespace asc_model::simd
