// Conversions between any two types, composed from the kernels on lanes.
#include <cstring>

#include "simd/rearrangement.h"
#include "simd/staging.h"

namespace asc_model::simd {
namespace {

// One chunk of integers, as their halves.
struct HalfBuffers {
    LaneBuffer low, high;

    operator Halves() { return {low.lanes, high.lanes}; }

    void load(DType type, const void* src, size_t count) {
        if (size_of(type) == 8) {
            if (count < kGroup)
                std::fill_n(low.lanes, kGroup, 0), std::fill_n(high.lanes, kGroup, 0);
            return deinterleave(4, low.lanes, high.lanes, src, count);
        }
        std::memmove(low.lanes, widen(type, src, count, low).data, 4 * whole_groups(count));
        const LaneKernels& lane = is_signed(type) ? kernels().int32 : kernels().uint32;
        lane.binary[static_cast<int>(Binary::ShiftRight)](high.lanes, {low.lanes, SIZE_MAX},
                                                          Constant(32), whole_groups(count));
    }

    void store(DType type, void* dst, size_t count) const {
        if (size_of(type) == 8) return interleave(4, dst, low.lanes, high.lanes, count);
        narrow(type, dst, low.lanes, count, Rounding::NearestEven, false);
    }
};

// Each converts one chunk.
struct Conversion {
    DType to, from;
    Rounding rounding;
    Saturation saturation;

    void float_to_float(void* dst, const void* src, size_t count) const {
        LaneBuffer buffer;
        const void* values = widen(from, src, count, buffer).data;
        if (to == from) {
            kernels().to_whole_float32(buffer.lanes, values, whole_groups(count),
                                       rule_of(rounding));
            values = buffer.lanes;
        }
        narrow(to, dst, values, count, rounding, saturation.floats);
    }

    void float_to_integer(void* dst, const void* src, size_t count) const {
        LaneBuffer buffer;
        const void* values = widen(from, src, count, buffer).data;
        kernels().to_whole_float32(buffer.lanes, values, whole_groups(count), rule_of(rounding));
        if (!fits_int32(to) || !saturation.casts) {
            HalfBuffers halves;
            kernels().whole_float32_to_halves(halves, buffer.lanes, whole_groups(count),
                                              limits_of(to), saturation.casts);
            return halves.store(to, dst, count);
        }
        kernels().whole_float32_to_int32(buffer.lanes, buffer.lanes, whole_groups(count));
        store_integers(dst, buffer.lanes, count, buffer);
    }

    // No chip converts a wide integer to a narrow float, so nothing is rounded twice.
    void integer_to_float(void* dst, const void* src, size_t count) const {
        LaneBuffer buffer;
        if (fits_int32(from) && (size_of(from) < 4 || rounding == Rounding::NearestEven)) {
            const void* values = widen(from, src, count, buffer).data;
            kernels().int32_to_nearest_float32(buffer.lanes, values, whole_groups(count));
        } else {
            HalfBuffers halves;
            halves.load(from, src, count);
            const size_t lanes = whole_groups(count);
            if (rounding == Rounding::NearestEven) {
                kernels().halves_to_nearest_float32(buffer.lanes, halves, lanes, is_signed(from));
            } else {
                kernels().halves_to_float32(buffer.lanes, halves, lanes, is_signed(from),
                                            rule_of(rounding));
            }
        }
        narrow(to, dst, buffer.lanes, count, rounding, saturation.floats);
    }

    void integer_to_integer(void* dst, const void* src, size_t count) const {
        if (!fits_int32(to) || !fits_int32(from)) {
            HalfBuffers halves;
            halves.load(from, src, count);
            if (saturation.casts)
                kernels().clamp_halves(halves, whole_groups(count), is_signed(from), limits_of(to));
            return halves.store(to, dst, count);
        }
        LaneBuffer buffer;
        store_integers(dst, widen(from, src, count, buffer).data, count, buffer);
    }

private:
    static bool fits_int32(DType type) { return size_of(type) < 4 || type == DType::Int32; }

    void store_integers(void* dst, const void* values, size_t count, LaneBuffer& buffer) const {
        if (saturation.casts && size_of(to) < 4) {
            clamp_lanes(to, buffer.lanes, values, count);
            values = buffer.lanes;
        }
        narrow(to, dst, values, count, rounding, false);
    }
};

}  // namespace

void convert(DType to, void* dst, DType from, const void* src, size_t count, Rounding rounding,
             Saturation saturation) {
    const Conversion conversion{to, from, rounding, saturation};
    const auto step =
        is_float(from)
            ? (is_float(to) ? &Conversion::float_to_float : &Conversion::float_to_integer)
            : (is_float(to) ? &Conversion::integer_to_float : &Conversion::integer_to_integer);
    for_each_chunk(count, [&](size_t first, size_t length) {
        (conversion.*step)(advanced(dst, first * size_of(to)),
                           advanced(Source(src), first * size_of(from)).data, length);
    });
}

}  // namespace asc_model::simd
