// The 950's Broadcast of up to nine dimensions.
#include "asc_model/broadcast.h"

#include <algorithm>

#include "adv/rearrangement.h"
#include "adv/row_scratch_rules.h"
#include "instruction/execute.h"

namespace asc_model {
namespace {

constexpr unsigned kOnly950 = adv::chips_since(Generation::Ascend950);

// Writes the result's elements from `to` on, for the axes from `axis` on. Gives how many.
int64_t repeat(adv::Mover move, const AscendC::BroadcastTiling& tiling, uint32_t axis, int64_t to,
               int64_t from) {
    int64_t dst_size = 1, src_size = 1;
    for (uint32_t i = axis; i < tiling.oriRank; ++i)
        dst_size *= tiling.oriDstShape[i], src_size *= tiling.oriSrcShape[i];
    if (dst_size == src_size) {
        move(to, from, dst_size);
        return dst_size;
    }
    const int64_t step = tiling.oriSrcShape[axis] == 1 ? 0 : src_size / tiling.oriSrcShape[axis];
    for (int64_t i = 0; i < tiling.oriDstShape[axis]; ++i)
        to += repeat(move, tiling, axis + 1, to, from + i * step);
    return dst_size;
}

void check_shapes(Instruction& instruction, int64_t rank, const uint32_t* dst_shape,
                  const uint32_t* src_shape) {
    for (int64_t axis = 0; axis < rank; ++axis) {
        const int64_t from = src_shape[axis], to = dst_shape[axis];
        if (to == 0 || (from != 1 && from != to)) {
            instruction.fail(
                Kind::Parameter,
                concat("cannot make a length of ", to, " from ", from, " on axis ", axis),
                "Give the source a length of 1 there, or the result's.");
        }
    }
}

}  // namespace

void call_broadcast_tiling(Site site, int64_t fixed_rank, int64_t rank, const uint32_t* dst_shape,
                           const uint32_t* src_shape, bool is_padded,
                           AscendC::BroadcastTiling& tiling) noexcept {
    static constexpr Api api{
        {"GetBroadcastTilingInfo", "GetBroadcastTilingInfo"}, Pipe::S, kOnly950};
    execute(api, site, [&](Instruction& instruction) -> void {
        instruction.require_range({"rank", "rank"}, rank, 1, 9);
        if (fixed_rank != -1)
            instruction.require_range({"constRank", "constRank"}, fixed_rank, rank, rank);
        instruction.require_range({"srcInnerPad", "srcInnerPad"}, is_padded, 0, 0);
        check_shapes(instruction, rank, dst_shape, src_shape);
        tiling.oriRank = rank;
        std::copy_n(dst_shape, rank, tiling.oriDstShape);
        std::copy_n(src_shape, rank, tiling.oriSrcShape);
    });
}

void call_broadcast(Site site, const LocalHandle& dst, const LocalHandle& src,
                    const uint32_t* dst_shape, const uint32_t* src_shape,
                    const AscendC::BroadcastTiling& tiling, DType dtype) noexcept {
    static constexpr Api api{{"Broadcast", "Broadcast"}, Pipe::V, kOnly950};
    static constexpr Parameter kDst{{"dst", "dst"}, 0, Access::Write, only_in(Memory::UB)},
        kSrc{{"src", "src"}, 1, Access::Read, only_in(Memory::UB)};
    execute(api, site, [&](Instruction& instruction) -> void {
        if (!instruction.is_for_this_core(dst, src)) return;
        if (bits_of(dtype) < 8) instruction.fail_dtype(dtype);
        const uint32_t rank = tiling.oriRank;
        if (rank < 1 || rank > 9 || !std::equal(dst_shape, dst_shape + rank, tiling.oriDstShape) ||
            !std::equal(src_shape, src_shape + rank, tiling.oriSrcShape)) {
            instruction.fail(Kind::Parameter, "is given a tiling that was not made for its shapes",
                             "Call GetBroadcastTilingInfo with the same shapes first.");
        }
        check_shapes(instruction, rank, dst_shape, src_shape);  // A tiling may be filled by hand.
        const auto bind = [&](const Tensor& tensor, const uint32_t* shape) -> const Operand& {
            int64_t count = 1;
            for (uint32_t i = 0; i < rank; ++i) count = scratch::product(count, shape[i]);
            return adv::bind_elements(instruction, tensor, count);
        };
        const Operand& to = bind({kDst, dst, dtype}, dst_shape);
        const Operand& from = bind({kSrc, src, dtype}, src_shape);
        adv::rearrange(instruction, to, from,
                       [=](adv::Mover move) { repeat(move, tiling, 0, 0, 0); });
    });
}

}  // namespace asc_model
