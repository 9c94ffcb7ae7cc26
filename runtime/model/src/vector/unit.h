// The vector unit that runs an instruction: its registers, and its arithmetic on one span.
#pragma once

#include <cstring>

#include "instruction/instruction.h"
#include "machine/core.h"
#include "simd/simd.h"
#include "vector/registers.h"

namespace asc_model::vector {

using simd::Binary;
using simd::Source;
using simd::Unary;
using simd::with_width;

inline Registers& registers_of(Instruction& instruction) {
    return instruction.core.registers.vector;
}

// The unsigned type of the same width.
constexpr DType unsigned_like(DType dtype) {
    const int64_t width = size_of(dtype);
    return width == 1   ? DType::UInt8
           : width == 2 ? DType::UInt16
           : width == 4 ? DType::UInt32
                        : DType::UInt64;
}

inline Scalar element_at(DType dtype, const void* element) {
    Scalar scalar;
    scalar.dtype = dtype;
    with_width(size_of(dtype), [&](auto bytes) { std::memcpy(&scalar.bits, element, bytes); });
    return scalar;
}

// All of UB, as a tensor that starts at an address which a kernel passed as a number.
inline LocalHandle ub_tensor_at(const Instruction& instruction, uint64_t address) {
    LocalHandle tensor;
    tensor.memory = index(Memory::UB);
    tensor.end = capacity_of(instruction.core.chip, Memory::UB);
    tensor.address = bounded_offset(static_cast<int64_t>(address));
    return tensor;
}

inline Source each(const Scalar& scalar) { return Source::repeating(&scalar.bits); }

// Zero in every type.
inline Source zeros() {
    static constexpr uint64_t kZero = 0;
    return Source::repeating(&kZero);
}

// Arithmetic on `count` elements of one type, under the unit's saturation flags.
struct Alu {
    Alu(Instruction& instruction, DType dtype, int64_t count)
        : dtype(dtype), count(count), saturation(registers_of(instruction).saturation) {}

    DType dtype;
    int64_t count;
    simd::Saturation saturation;

    void operator()(Unary op, void* dst, const void* src) const {
        simd::apply(op, dtype, dst, src, count, saturation);
    }
    void operator()(simd::Function f, void* dst, const void* src) const {
        simd::apply(f, dtype, dst, src, count, saturation);
    }
    void operator()(Binary op, void* dst, Source a, Source b) const {
        simd::apply(op, dtype, dst, a, b, count, saturation);
    }

    void convert_to(DType to, void* dst, const void* src,
                    simd::Rounding rounding = simd::Rounding::NearestEven) const {
        simd::convert(to, dst, dtype, src, count, rounding, saturation);
    }

    // `src` in this type: itself if it has it already, or else a copy in `buffer`.
    const void* converted(DType from, const void* src, void* buffer) const {
        if (from == dtype) return src;
        simd::convert(dtype, buffer, from, src, count, simd::Rounding::NearestEven, saturation);
        return buffer;
    }
};

}  // namespace asc_model::vector
