// Widens elements to lanes and narrows them again.
#include "simd/staging.h"

#include <cstring>

namespace asc_model::simd {
namespace {

constexpr float kLargestFloat16 = 65504.0f;
constexpr float kLargestBfloat16 = 0x1.fep127f;

Map widening_kernel(DType type) {
    switch (type) {
        case DType::Int8:
            return kernels().from_int8;
        case DType::UInt8:
            return kernels().from_uint8;
        case DType::Int16:
            return kernels().from_int16;
        case DType::UInt16:
            return kernels().from_uint16;
        case DType::Float16:
            return kernels().from_float16;
        case DType::BFloat16:
            return kernels().from_bfloat16;
        default:
            return nullptr;
    }
}

void narrow_groups(DType type, void* dst, const void* lanes, size_t count, Rounding rounding,
                   bool saturate) {
    const Kernels& table = kernels();
    if (!is_float(type)) {
        return (size_of(type) == 1 ? table.to_low_byte : table.to_low_half)(dst, lanes, count);
    }
    LaneBuffer limited;
    if (saturate) {
        const Constant largest(type == DType::Float16 ? kLargestFloat16 : kLargestBfloat16);
        table.limit_magnitude(limited.lanes, {lanes, SIZE_MAX}, largest, count);
        lanes = limited.lanes;
    }
    if (type == DType::BFloat16) {
        table.to_bfloat16(dst, lanes, count, rule_of(rounding));
    } else if (rounding == Rounding::NearestEven) {
        table.to_nearest_float16(dst, lanes, count);
    } else {
        table.to_float16(dst, lanes, count, rule_of(rounding));
    }
}

}  // namespace

Stream widen(DType type, Source source, size_t count, LaneBuffer& buffer) {
    const Map kernel = widening_kernel(type);
    if (!source.repeats && count >= kGroup) {
        if (!kernel) return {source.data, SIZE_MAX};
        kernel(buffer.lanes, source.data, count);
        return {buffer.lanes, SIZE_MAX};
    }
    alignas(64) uint32_t group[kGroup];
    void* elements = kernel ? group : buffer.lanes;
    if (source.repeats) {
        fill(size_of(type), elements, source.data, kGroup);
    } else {
        std::memset(elements, 0, kGroup * size_of(type));
        std::memcpy(elements, source.data, count * size_of(type));
    }
    if (kernel) kernel(buffer.lanes, group, kGroup);
    return {buffer.lanes, source.repeats ? 0 : SIZE_MAX};
}

void clamp_lanes(DType type, void* dst, const void* lanes, size_t count) {
    const Limits limits = limits_of(type);
    const Zip* binary = kernels().int32.binary;
    binary[static_cast<int>(Binary::Max)](dst, {lanes, SIZE_MAX}, Constant<int32_t>(limits.least),
                                          whole_groups(count));
    binary[static_cast<int>(Binary::Min)](dst, {dst, SIZE_MAX}, Constant<int32_t>(limits.greatest),
                                          whole_groups(count));
}

void narrow(DType type, void* dst, const void* lanes, size_t count, Rounding rounding,
            bool saturate) {
    if (size_of(type) >= 4) {
        if (lanes != dst) std::memmove(dst, lanes, count * size_of(type));
    } else if (count >= kGroup) {
        narrow_groups(type, dst, lanes, count, rounding, saturate);
    } else {
        alignas(32) uint16_t group[kGroup];
        narrow_groups(type, group, lanes, kGroup, rounding, saturate);
        std::memcpy(dst, group, count * size_of(type));
    }
}

}  // namespace asc_model::simd
