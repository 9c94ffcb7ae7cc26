// Reduces many repeats at once, a level of the tree at a time.
#include "vector/reducer.h"

#include <cmath>

namespace asc_model::vector {
namespace {

constexpr int64_t kBatchLanes = 2 * kShortSpan;
// With a stride of zero no bounds check limits the repeats, and their results take host memory.
constexpr int64_t kMostRepeats = 1 << 20;
constexpr int64_t kVector = 16;  // A span of whole vectors is quicker than a shorter one.

Scalar identity_of(Binary op, DType dtype) {
    const float bound = op == Binary::Add ? 0 : op == Binary::Max ? -INFINITY : INFINITY;
    if (dtype == DType::Float32) return bound;
    Scalar identity = element_at(dtype, zeros().data);
    simd::convert(dtype, &identity.bits, DType::Float32, &bound, 1);
    return identity;
}

}  // namespace

struct alignas(64) Reducer::Batch {
    std::byte bytes[kBatchLanes * 8];
};

Reducer::Reducer(Instruction& instruction, const Lanes& lanes, const Operand& src, Binary op,
                 DType dtype)
    : instruction_(instruction),
      lanes_(lanes),
      src_(src),
      op_(op),
      dtype_(dtype),
      width_(size_of(dtype)),
      identity_(identity_of(op, dtype)) {}

Reducer::Results Reducer::of_groups(int group) const {
    if (lanes_.repeats > kMostRepeats) {
        instruction_.fail(
            Kind::Parameter,
            concat("has ", lanes_.repeats, " repeats, and the model reduces at most ",
                   kMostRepeats),
            "Lower the count or the repeats: so many can only read the same bytes again.");
    }
    const int64_t per_batch = kBatchLanes / lanes_.per_repeat;
    const int64_t repeat_bytes = lanes_.per_repeat / group * width_;
    Results results(lanes_.repeats * repeat_bytes);
    for (int64_t first = 0; first < lanes_.repeats; first += per_batch) {
        const int64_t repeats = std::min(per_batch, lanes_.repeats - first);
        Batch batch;
        fold(load(first, repeats, batch), repeats * lanes_.per_repeat, group, batch);
        std::memcpy(&results[first * repeat_bytes], batch.bytes, repeats * repeat_bytes);
    }
    return results;
}

Scalar Reducer::combine(Results results) const {
    for (int64_t count = lanes_.repeats; count > 1;) {
        // Past a power of two that holds them all, a tree would only add identities.
        int group = 2;
        while (group < std::min<int64_t>(count, lanes_.per_repeat)) group *= 2;
        const int64_t groups = ceil_div(count, group);
        results.resize(groups * group * width_);
        simd::fill(width_, results.data() + count * width_, &identity_.bits,
                   groups * group - count);
        for (int64_t i = 0; i < groups; ++i) {
            Batch batch;
            fold(&results[i * group * width_], group, group, batch);
            std::memcpy(&results[i * width_], batch.bytes, width_);
        }
        count = groups;
    }
    return element_at(dtype_, results.data());
}

Scalar Reducer::of_all() const {
    const bool in_any_order = op_ != Binary::Add && !registers_of(instruction_).saturation.floats;
    const bool is_span =
        lanes_.dense && src_.footprint.map.packed && lanes_.count >= kShortSpan / 4;
    return in_any_order && is_span ? extreme_of_span() : combine(of_repeats());
}

// An element may be met twice without harm, so the last piece overlaps the one before it.
Scalar Reducer::extreme_of_span() const {
    int64_t count = kShortSpan;
    while (2 * count > lanes_.count) count /= 2;
    Batch best;
    Alu alu(instruction_, dtype_, count);
    const std::byte* so_far = src_.data;
    for (int64_t first = count; first < lanes_.count; first += count) {
        alu(op_, best.bytes, so_far, src_.data + std::min(first, lanes_.count - count) * width_);
        so_far = best.bytes;
    }
    while (alu.count > kVector) {
        alu.count /= 2;
        alu(op_, best.bytes, best.bytes, best.bytes + alu.count * width_);
    }
    fold(best.bytes, kVector, kVector, best);
    return element_at(dtype_, best.bytes);
}

int Reducer::find(int64_t repeat, const void* extreme) const {
    const LaneMask active = lanes_.mask_of(repeat);
    Buffer buffer;
    const void* values = read_repeat(src_, repeat, active.end(), buffer);
    const auto equal_to = [&](Source other) {
        LaneMask bits{};
        simd::compare(simd::Relation::Equal, dtype_, reinterpret_cast<uint8_t*>(&bits), values,
                      other, active.end());
        return bits;
    };
    const int lane = (equal_to(Source::repeating(extreme)) & active).next(0);
    if (lane < LaneMask::kLanes) return lane;
    // It is a NaN, or an infinity that has saturated.
    if (const int nan = (~equal_to(values) & active).next(0); nan < LaneMask::kLanes) return nan;
    const Scalar infinity = identity_of(op_ == Binary::Max ? Binary::Min : Binary::Max, dtype_);
    const int infinite = (equal_to(each(infinity)) & active).next(0);
    return infinite < LaneMask::kLanes ? infinite : active.next(0);
}

Reducer::Place Reducer::find(const Results& extremes, const Scalar& extreme) const {
    int64_t repeat = 0;
    while (repeat + 1 < lanes_.repeats &&
           std::memcmp(&extremes[repeat * width_], &extreme.bits, width_) != 0) {
        ++repeat;
    }
    return {repeat, find(repeat, &extreme.bits)};
}

// Some repeats side by side, with the identity in their inactive lanes.
const std::byte* Reducer::load(int64_t first, int64_t repeats, Batch& batch) const {
    const bool all_active = lanes_.dense && (first + repeats) * lanes_.per_repeat <= lanes_.count;
    if (all_active && src_.footprint.map.packed && src_.dtype == dtype_) return src_.at(first, 0);
    simd::fill(width_, batch.bytes, &identity_.bits, repeats * lanes_.per_repeat);
    for (int64_t i = 0; i < repeats; ++i) {
        const LaneMask active = lanes_.mask_of(first + i);
        const int count = active.end();
        Buffer gathered, widened;
        const void* values = read_repeat(src_, first + i, count, gathered);
        values = Alu(instruction_, dtype_, count).converted(src_.dtype, values, widened);
        std::byte* slot = batch.bytes + i * lanes_.per_repeat * width_;
        simd::select(width_, slot, reinterpret_cast<const uint8_t*>(&active), values, slot, count);
    }
    return batch.bytes;
}

// Combines neighbours, then neighbouring results, and so on. `values` may lie in `out`.
void Reducer::fold(const std::byte* values, int64_t count, int group, Batch& out) const {
    Alu alu(instruction_, dtype_, count);
    // A sum saturates at each step, but an extreme only at the end.
    const bool saturate_last = op_ != Binary::Add && std::exchange(alu.saturation.floats, false);
    Buffer even, odd;
    std::memset(even, 0, kVector * 8);
    std::memset(odd, 0, kVector * 8);
    for (; group > 1; group /= 2) {
        count /= 2;
        simd::deinterleave(width_, even, odd, values, count);
        alu.count = std::max(count, kVector);
        alu.saturation.floats |= saturate_last && group == 2;
        alu(op_, out.bytes, even, odd);
        values = out.bytes;
    }
}

}  // namespace asc_model::vector
