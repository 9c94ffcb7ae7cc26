// The tree in which the chip reduces neighbouring lanes.
#pragma once

#include <cmath>
#include <vector>

#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {

// Reduces groups of neighbouring lanes of one operand. Results are of `dtype`, which is the
// operand's, except that the 950 sums 16-bit integers in 32 bits.
class Reducer {
public:
    Reducer(Instruction& instruction, const Lanes& lanes, const Operand& src, Binary op,
            DType dtype)
        : instruction_(instruction),
          lanes_(lanes),
          src_(src),
          op_(op),
          dtype_(dtype),
          width_(size_of(dtype)) {}

    // Calls `visit(repeat, results)` for each repeat, with one result for each `group` lanes.
    template <typename Visit>
    void for_each_repeat(int group, Visit visit) const {
        const int64_t results_bytes = lanes_.per_repeat / group * width_;
        for_each_batch(group, [&](int64_t first, int64_t repeats, const std::byte* results) {
            for (int64_t i = 0; i < repeats; ++i) visit(first + i, results + i * results_bytes);
        });
    }

    // The result of each repeat, with room after them to fill a last repeat of results.
    std::vector<std::byte> of_repeats() const {
        std::vector<std::byte> all(round_up(lanes_.repeats, lanes_.per_repeat) * width_);
        for_each_batch(lanes_.per_repeat,
                       [&](int64_t first, int64_t repeats, const std::byte* results) {
                           std::memcpy(&all[first * width_], results, repeats * width_);
                       });
        return all;
    }

    // Reduces the repeats' results as repeats of their own, until one is left.
    Scalar as_tree() const {
        std::vector<std::byte> results = of_repeats();
        const int64_t per_repeat = lanes_.per_repeat;
        for (int64_t count = lanes_.repeats; count > 1;) {
            // Past a power of two that holds them all, a tree would only add identities.
            int group = 2;
            while (group < std::min(count, per_repeat)) group *= 2;
            const int64_t groups = ceil_div(count, group);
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

    // The first active lane of a repeat that holds `value`, where a NaN equals a NaN.
    std::optional<int> find(int64_t repeat, const void* value) const {
        const LaneMask active = lanes_.mask_of(repeat);
        Buffer buffer;
        const void* values = read_repeat(src_, repeat, active.end(), buffer);
        const auto equal = [&](Source a, Source b) {
            LaneMask bits{};
            simd::compare(simd::Relation::Equal, dtype_, reinterpret_cast<uint8_t*>(&bits), a, b,
                          active.end());
            return bits;
        };
        int lane = (~equal(values, values) & active).next(0);
        if (lane == LaneMask::kLanes)
            lane = (equal(values, Source::repeating(value)) & active).next(0);
        return lane == LaneMask::kLanes ? std::nullopt : std::optional(lane);
    }

    // Where in the source the result of `as_tree` first stands.
    uint32_t index_of(const Scalar& extreme) const {
        const std::vector<std::byte> results = of_repeats();
        int64_t repeat = 0;
        while (repeat + 1 < lanes_.repeats &&
               std::memcmp(&results[repeat * width_], &extreme.bits, width_) != 0) {
            ++repeat;
        }
        return src_.footprint.map.offset(repeat, find(repeat, &extreme.bits).value_or(0)) / width_;
    }

private:
    static constexpr int64_t kBatchLanes = 1024;

    struct alignas(64) Batch {
        std::byte bytes[kBatchLanes * 8];
    };

    // Calls `visit(first repeat, repeats, results)`, for as many repeats at once as a batch holds.
    template <typename Visit>
    void for_each_batch(int group, Visit visit) const {
        const int64_t per_batch = kBatchLanes / lanes_.per_repeat;
        for (int64_t first = 0; first < lanes_.repeats; first += per_batch) {
            const int64_t repeats = std::min(per_batch, lanes_.repeats - first);
            Batch batch;
            fold(load(first, repeats, batch), repeats * lanes_.per_repeat, group, batch);
            visit(first, repeats, batch.bytes);
        }
    }

    // Some repeats side by side, with the identity in their inactive lanes.
    const std::byte* load(int64_t first, int64_t repeats, Batch& batch) const {
        const bool all_active =
            lanes_.dense && (first + repeats) * lanes_.per_repeat <= lanes_.count;
        if (all_active && src_.footprint.map.packed && src_.dtype == dtype_)
            return src_.at(first, 0);
        simd::fill(width_, batch.bytes, &identity_.bits, repeats * lanes_.per_repeat);
        for (int64_t i = 0; i < repeats; ++i) {
            const LaneMask active = lanes_.mask_of(first + i);
            Buffer gathered, widened;
            const void* values =
                Alu(instruction_, dtype_, active.end())
                    .converted(src_.dtype, read_repeat(src_, first + i, active.end(), gathered),
                               widened);
            std::byte* slot = batch.bytes + i * lanes_.per_repeat * width_;
            simd::select(width_, slot, reinterpret_cast<const uint8_t*>(&active), values, slot,
                         active.end());
        }
        return batch.bytes;
    }

    // Combines neighbours, then neighbouring results, and so on. `values` may lie in `out`.
    void fold(const std::byte* values, int64_t count, int group, Batch& out) const {
        constexpr int64_t kVector = 16;
        Alu alu(instruction_, dtype_, count);
        // A sum saturates at each step, but an extreme only at the end.
        const bool saturate_last =
            op_ != Binary::Add && std::exchange(alu.saturation.floats, false);
        Buffer even, odd;
        std::memset(even, 0, kVector * width_);
        std::memset(odd, 0, kVector * width_);
        for (; group > 1; group /= 2) {
            count /= 2;
            simd::deinterleave(width_, even, odd, values, count);
            alu.count = std::max(count, kVector);  // Spare lanes cost less than a ragged end.
            alu.saturation.floats |= saturate_last && group == 2;
            alu(op_, out.bytes, even, odd);
            values = out.bytes;
        }
    }

    Scalar make_identity() const {
        Scalar identity = element_at(dtype_, zeros().data);
        const float bound = op_ == Binary::Max ? -INFINITY : INFINITY;
        if (op_ != Binary::Add) simd::convert(dtype_, &identity.bits, DType::Float32, &bound, 1);
        return identity;
    }

    Instruction& instruction_;
    const Lanes& lanes_;
    const Operand& src_;
    const Binary op_;
    const DType dtype_;
    const int64_t width_;
    const Scalar identity_ = make_identity();
};

}  // namespace asc_model::vector
