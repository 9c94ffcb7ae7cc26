// Conversions between any two types, composed from the kernels on lanes.
#include "simd/exact.h"
#include "simd/staging.h"

namespace asc_model::simd {
namespace {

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
            const auto* wholes = reinterpret_cast<const float*>(buffer.lanes);
            return exact::from_whole_floats(to, dst, wholes, count, saturation.casts);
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
            std::fill_n(buffer.lanes, kGroup, 0);
            exact::to_floats(reinterpret_cast<float*>(buffer.lanes), from, src, count, rounding);
        }
        narrow(to, dst, buffer.lanes, count, rounding, saturation.floats);
    }

    void integer_to_integer(void* dst, const void* src, size_t count) const {
        if (!fits_int32(to) || !fits_int32(from)) {
            return exact::resize(to, dst, from, src, count, saturation.casts);
        }
        LaneBuffer buffer;
        store_integers(dst, widen(from, src, count, buffer).data, count, buffer);
    }

private:
    static bool fits_int32(DType type) { return size_of(type) < 4 || type == DType::Int32; }

    void store_integers(void* dst, const void* values, size_t count, LaneBuffer& buffer) const {
        if (saturation.casts && size_of(to) < 4) {
            const int32_t span = 1 << 8 * size_of(to);
            const int32_t least = is_signed(to) ? -span / 2 : 0;
            const Zip* binary = kernels().int32.binary;
            binary[static_cast<int>(Binary::Max)](buffer.lanes, {values, SIZE_MAX}, Constant(least),
                                                  whole_groups(count));
            binary[static_cast<int>(Binary::Min)](buffer.lanes, {buffer.lanes, SIZE_MAX},
                                                  Constant(least + span - 1), whole_groups(count));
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
