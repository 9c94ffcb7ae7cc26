// Gathers one instruction set's loops into a table.
#pragma once

#include "simd/kernels/arithmetic.h"
#include "simd/kernels/conversion.h"
#include "simd/kernels/elementary.h"
#include "simd/kernels/halves.h"
#include "simd/kernels/integers.h"
#include "simd/kernels/product.h"
#include "simd/kernels/ranking.h"
#include "simd/kernels/selection.h"
#include "simd/kernels/transcendental.h"
#include "simd/kernels/transfer.h"

namespace asc_model::simd {
namespace {

constexpr Map& entry(LaneKernels& lane, Unary op) { return lane.unary[static_cast<int>(op)]; }
constexpr Zip& entry(LaneKernels& lane, Binary op) { return lane.binary[static_cast<int>(op)]; }

template <typename T, Relation... Rs>
constexpr LaneKernels with_relations() {
    LaneKernels lane{};
    ((lane.relation[static_cast<int>(Rs)] = test<T, Rs>), ...);
    return lane;
}

template <typename T>
constexpr LaneKernels comparing_kernels() {
    return with_relations<T, Relation::Less, Relation::LessEqual, Relation::Equal,
                          Relation::NotEqual>();
}

constexpr LaneKernels float_kernels() {
    LaneKernels lane = comparing_kernels<float>();
    entry(lane, Unary::Abs) = map<float, floats::abs>;
    entry(lane, Unary::Neg) = map<float, floats::neg>;
    entry(lane, Unary::Relu) = map<float, floats::relu>;
    entry(lane, Unary::Exp) = map<float, floats::exp>;
    entry(lane, Unary::Ln) = map<float, floats::ln>;
    entry(lane, Unary::Sqrt) = map<float, floats::sqrt>;
    entry(lane, Unary::Rsqrt) = map<float, floats::rsqrt>;
    entry(lane, Unary::Reciprocal) = map<float, floats::reciprocal>;
    entry(lane, Binary::Add) = zip<float, floats::add>;
    entry(lane, Binary::Sub) = zip<float, floats::sub>;
    entry(lane, Binary::Mul) = zip<float, floats::mul>;
    entry(lane, Binary::Div) = zip<float, floats::div>;
    entry(lane, Binary::Max) = zip<float, floats::max>;
    entry(lane, Binary::Min) = zip<float, floats::min>;
    entry(lane, Binary::LeakyRelu) = zip<float, floats::leaky_relu>;
    return lane;
}

template <typename T>
constexpr LaneKernels integer_kernels() {
    LaneKernels lane = comparing_kernels<T>();
    using Ops = Integers<T>;
    entry(lane, Unary::Abs) = map<T, Ops::abs>;
    entry(lane, Unary::Neg) = map<T, Ops::neg>;
    entry(lane, Unary::Relu) = map<T, Ops::relu>;
    entry(lane, Unary::Not) = map<T, Ops::complement>;
    entry(lane, Unary::Reciprocal) = map<T, Ops::reciprocal>;
    entry(lane, Binary::Add) = zip<T, Ops::add>;
    entry(lane, Binary::Sub) = zip<T, Ops::sub>;
    entry(lane, Binary::Mul) = zip<T, Ops::mul>;
    entry(lane, Binary::Div) = zip<T, Ops::div>;
    entry(lane, Binary::Max) = zip<T, Ops::max>;
    entry(lane, Binary::Min) = zip<T, Ops::min>;
    entry(lane, Binary::And) = zip<T, Ops::both>;
    entry(lane, Binary::Or) = zip<T, Ops::either>;
    entry(lane, Binary::ShiftLeft) = zip<T, Ops::shift_left>;
    entry(lane, Binary::ShiftRight) = zip<T, Ops::shift_right>;
    lane.clamping_unary[static_cast<int>(Unary::Abs)] = map<T, Ops::clamping_abs>;
    lane.clamping_unary[static_cast<int>(Unary::Neg)] = map<T, Ops::clamping_neg>;
    lane.clamping_binary[static_cast<int>(Binary::Add)] = zip<T, Ops::clamping_add>;
    lane.clamping_binary[static_cast<int>(Binary::Sub)] = zip<T, Ops::clamping_sub>;
    lane.clamping_binary[static_cast<int>(Binary::Mul)] = zip<T, Ops::clamping_mul>;
    return lane;
}

constexpr void add_functions(Kernels& table) {
    const auto entry = [&](Function f) -> Map& { return table.function[static_cast<int>(f)]; };
    entry(Function::Log2) = map<float, floats::log2>;
    entry(Function::Log10) = map<float, floats::log10>;
    entry(Function::Sin) = map<float, floats::sin>;
    entry(Function::Cos) = map<float, floats::cos>;
    entry(Function::Tan) = map<float, floats::tan>;
    entry(Function::Asin) = map<float, floats::asin>;
    entry(Function::Acos) = map<float, floats::acos>;
    entry(Function::Atan) = map<float, floats::atan>;
    entry(Function::Sinh) = map<float, floats::sinh>;
    entry(Function::Cosh) = map<float, floats::cosh>;
    entry(Function::Tanh) = map<float, floats::tanh>;
    entry(Function::Asinh) = map<float, floats::asinh>;
    entry(Function::Acosh) = map<float, floats::acosh>;
    entry(Function::Atanh) = map<float, floats::atanh>;
    entry(Function::Erf) = map<float, floats::erf>;
    entry(Function::Erfc) = map<float, floats::erfc>;
    entry(Function::Sign) = map<float, floats::sign>;
    entry(Function::Sigmoid) = map<float, floats::sigmoid>;
}

template <typename T>
constexpr void add_movements(Kernels& table) {
    constexpr int kOrder = __builtin_ctz(sizeof(T));
    table.select[kOrder] = blend<T>;
    table.deinterleave[kOrder] = split<T>;
    if constexpr (sizeof(T) <= 4) table.compress[kOrder] = compress_groups<T>;
}

constexpr Kernels make_kernels() {
    Kernels table{};
    add_functions(table);
    table.float32 = float_kernels();
    table.int32 = integer_kernels<int32_t>();
    table.uint32 = integer_kernels<uint32_t>();
    table.int64 = integer_kernels<int64_t>();
    table.uint64 = integer_kernels<uint64_t>();

    table.from_int8 = map<int8_t, resize<int8_t, int32_t>>;
    table.from_uint8 = map<uint8_t, resize<uint8_t, uint32_t>>;
    table.from_int16 = map<int16_t, resize<int16_t, int32_t>>;
    table.from_uint16 = map<uint16_t, resize<uint16_t, uint32_t>>;
    table.from_float16 = map<uint16_t, from_float16>;
    table.from_bfloat16 = map<uint16_t, from_bfloat16>;
    table.to_low_byte = map<uint32_t, resize<uint32_t, uint8_t>>;
    table.to_low_half = map<uint32_t, resize<uint32_t, uint16_t>>;
    table.to_nearest_float16 = map<float, to_nearest_float16>;
    table.to_float16 = map_rounding<to_float16>;
    table.to_bfloat16 = map_rounding<to_bfloat16>;
    table.to_whole_float32 = map_rounding<to_whole_float32>;
    table.whole_float32_to_int32 = map<float, whole_float32_to_int32>;
    table.int32_to_nearest_float32 = map<int32_t, resize<int32_t, float>>;
    table.limit_magnitude = zip<float, floats::limit_magnitude>;
    table.whole_float32_to_halves = whole_float32_to_halves;
    table.halves_to_float32 = halves_to_float32;
    table.halves_to_nearest_float32 = halves_to_nearest_float32;
    table.clamp_halves = clamp_halves;

    add_movements<uint8_t>(table);
    add_movements<uint16_t>(table);
    add_movements<uint32_t>(table);
    add_movements<uint64_t>(table);
    table.survey = survey_offsets;
    table.rank_runs = rank_runs;

    table.fetch_lines = fetch_lines;
    table.stream_lines = stream_lines;

    table.multiply = multiply_panels;
    return table;
}

}  // namespace
}  // namespace asc_model::simd
