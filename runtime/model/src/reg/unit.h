// What all behaviours of the register layer share: elements, and writing a result under a mask.
#pragma once

#include <cstring>

#include "asc_model/reg/api_types.h"
#include "instruction/scalar.h"
#include "reg/byte_set.h"
#include "vector/unit.h"

namespace asc_model::reg {

using namespace AscendC::Reg;
using Mask = MaskHandle;
using Merge = MaskMergeMode;
using Register = RegisterHandle;
using simd::Binary;
using simd::Unary;

inline constexpr Register kZeros{{}, {}};

constexpr int width_of(DType dtype) { return static_cast<int>(size_of(dtype)); }
constexpr int lanes_of(DType dtype) { return kRegisterBytes / width_of(dtype); }

inline vector::Alu alu_for(Instruction& instruction, DType dtype) {
    return {instruction, dtype, lanes_of(dtype)};
}

// An element's bits, with zeros above them.
inline uint64_t element(const Register& from, int width, int lane) {
    uint64_t bits = 0;
    simd::with_width(width,
                     [&](auto bytes) { std::memcpy(&bits, from.bytes + lane * bytes, bytes); });
    return bits;
}

inline void set_element(Register& to, int width, int lane, uint64_t bits) {
    simd::with_width(width,
                     [&](auto bytes) { std::memcpy(to.bytes + lane * bytes, &bits, bytes); });
}

inline Scalar scalar_at(const Register& from, DType dtype, int lane) {
    return vector::element_at(dtype, from.bytes + lane * size_of(dtype));
}

inline bool is_undefined(const Register& from, int width, int lane) {
    return part_of(from.undefined, lane * width, width) != 0;
}

inline void spoil(Register& to, int width, int lane) {
    include(to.undefined, lane * width, ~uint64_t{0} >> (64 - width));
}

// Copies an element of up to 32 bytes, to a place that is defined so far.
inline void copy_element(Register& to, int to_lane, const Register& from, int from_lane,
                         int width) {
    simd::with_width(width, [&](auto bytes) {
        std::memcpy(to.bytes + to_lane * bytes, from.bytes + from_lane * bytes, bytes);
    });
    include(to.undefined, to_lane * width, part_of(from.undefined, from_lane * width, width));
}

inline Register filled(Scalar value, DType dtype) {
    Register result = kZeros;
    simd::fill(width_of(dtype), result.bytes, &value.bits, lanes_of(dtype));
    return result;
}

// Gives `dst` the elements of `result` that the mask has. One whose bit is undefined becomes so.
inline void commit(Register& dst, const Register& result, const Mask& mask, int width,
                   Merge mode = Merge::ZEROING) {
    const ByteSet taken = chosen(mask.bits, width);
    ByteSet undefined = (result.undefined & taken) | chosen(mask.undefined, width);
    if (mode == Merge::MERGING) undefined = undefined | (dst.undefined & ~taken);
    for_each_byte_run(taken, [&](int first, int count) {
        std::memmove(dst.bytes + first, result.bytes + first, count);
    });
    if (mode != Merge::MERGING) {
        for_each_byte_run(~taken,
                          [&](int first, int count) { std::memset(dst.bytes + first, 0, count); });
    }
    dst.undefined = undefined;
}

// `compute(bytes)` gives every element from those of the sources, lane by lane.
template <typename Compute, typename... Sources>
void elementwise(Register& dst, const Mask& mask, Merge mode, DType dtype, Compute&& compute,
                 const Sources&... sources) {
    Register result;
    compute(result);
    result.undefined = touched((sources.undefined | ...), width_of(dtype));
    commit(dst, result, mask, width_of(dtype), mode);
}

inline void apply(Instruction& instruction, Binary op, Register& dst, const Register& a,
                  const Register& b, const Mask& mask, Merge mode, DType dtype) {
    const auto compute = [&](Register& out) {
        alu_for(instruction, dtype)(op, out.bytes, a.bytes, b.bytes);
    };
    elementwise(dst, mask, mode, dtype, compute, a, b);
}

inline void apply(Instruction& instruction, Unary op, Register& dst, const Register& src,
                  const Mask& mask, Merge mode, DType dtype) {
    const auto compute = [&](Register& out) {
        alu_for(instruction, dtype)(op, out.bytes, src.bytes);
    };
    elementwise(dst, mask, mode, dtype, compute, src);
}

// Converts as many elements as a register holds of the wider type. In convert.cc.
void convert_lanes(Register& dst, DType to, const Register& src, DType from, const Mask&, int slot,
                   Merge, simd::Rounding, simd::Saturation);
// Which of the narrow elements in a wide one's place a layout names. Stops the kernel if none.
int slot_of(const Instruction&, RegLayout, DType to, DType from);

}  // namespace asc_model::reg
