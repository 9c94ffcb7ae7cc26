// Instructions whose addresses are data: they move elements or blocks by offsets.
#include <vector>

#include "vector/moves.h"
#include "vector/spans.h"

namespace asc_model::vector {
namespace {

uint32_t offset_at(const std::byte* item) { return *reinterpret_cast<const uint32_t*>(item); }

// The places in a tensor that an instruction's offsets lead to, each of `bytes`.
class Places {
public:
    Places(int64_t bytes, int64_t count) : bytes_(bytes), offsets_(count) {}

    int64_t& operator[](size_t i) { return offsets_[i]; }

    // Checks them all, and makes them the tensor's footprint.
    std::byte* bind(Instruction& instruction, const Tensor& tensor) const {
        for (const int64_t offset : offsets_) {
            if ((offset & (bytes_ - 1)) == 0) continue;
            instruction.fail(Kind::Misaligned,
                             concat("has an offset of ", offset, " bytes into ",
                                    instruction.name_of(tensor.parameter),
                                    ", which is not a multiple of ", bytes_),
                             concat("Offsets count bytes. Multiply each index by ", bytes_, "."));
        }
        return instruction.bind(tensor, offsets_, bytes_).data;
    }

private:
    int64_t bytes_;
    std::vector<int64_t> offsets_;
};

// Moves one item for every `step` lanes, between `regular` and the places that `offsets` give.
void move_by_offsets(Instruction& instruction, const Lanes& lanes, int step, const Operand& regular,
                     const Tensor& indexed, const Operand& offsets, int64_t base) {
    const int64_t bytes = step * size_of(regular.dtype);
    Places places(bytes, lanes.count / step);
    std::vector<std::byte*> items(lanes.count / step);
    // Both operands have adjoining blocks, unless an item is a whole block.
    const int64_t distance = step == 1 ? bytes : regular.footprint.map.block_stride;
    size_t next = 0;
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        lanes.mask_of(repeat).for_each_run([&](int first, int end) {
            const std::byte* offset = offsets.at(repeat, first);
            std::byte* item = regular.at(repeat, first);
            for (int i = 0; i < (end - first) / step; ++i, ++next) {
                places[next] = base + offset_at(offset + i * sizeof(uint32_t));
                items[next] = item + i * distance;
            }
        });
    }
    const auto here = [&](int64_t i) { return items[i]; };
    const auto there = [&, data = places.bind(instruction, indexed)](int64_t i) {
        return data + places[i];
    };
    if (indexed.parameter.access == Access::Read)
        return move_items(instruction, items.size(), bytes, here, there);
    move_items(instruction, items.size(), bytes, there, here);
}

}  // namespace

void gather(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Tensor& src,
            const Operand& offsets, int64_t base) {
    move_by_offsets(instruction, lanes, 1, dst, src, offsets, base);
    warn_unless_apart(instruction);
}

void gather_blocks(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                   const Tensor& src, const Operand& offsets) {
    refuse_narrow_lanes(instruction, dst.dtype);
    move_by_offsets(instruction, lanes, kBlockBytes / size_of(dst.dtype), dst, src, offsets, 0);
    warn_unless_apart(instruction);
}

void scatter(Instruction& instruction, const Lanes& lanes, const Tensor& dst, const Operand& src,
             const Operand& offsets, int64_t base) {
    move_by_offsets(instruction, lanes, 1, src, dst, offsets, base);
}

void bilinear_interpolation(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                            const Tensor& src0, const Operand& offsets, const Operand& weights,
                            int64_t terms, bool weight_per_block, int64_t repeat_stride) {
    constexpr int64_t kBlocks = kRepeatBytes / kBlockBytes;
    const int64_t width = size_of(dst.dtype), per_block = kBlockBytes / width;
    if (repeat_stride % per_block != 0) {
        instruction.fail(Kind::Misaligned, concat("has repeats ", repeat_stride, " elements apart"),
                         concat("Make ", instruction.spell({"vROffset", "v_r_offset"}),
                                " a multiple of ", per_block, "."));
    }
    const int64_t count = offsets.extent.size() / sizeof(uint32_t);
    Places places(kBlockBytes, count);
    for (int64_t i = 0; i < count; ++i) places[i] = offset_at(offsets.data + i * sizeof(uint32_t));
    const std::byte* const blocks = places.bind(instruction, src0);

    const Alu alu(instruction, dst.dtype, lanes.per_repeat);
    // In count mode the lanes may ask for more repeats than there are offsets for.
    const int64_t repeats = std::min(lanes.repeats, count / kBlocks / terms);
    for (int64_t repeat = 0; repeat < repeats; ++repeat) {
        Buffer sum, values, factors;
        for (int64_t term = repeat * terms; term < (repeat + 1) * terms; ++term) {
            for (int64_t block = 0; block < kBlocks; ++block) {
                const int64_t number = term * kBlocks + block;
                std::memcpy(values.bytes + block * kBlockBytes, blocks + places[number],
                            kBlockBytes);
                simd::fill(width, factors.bytes + block * kBlockBytes,
                           weights.data + (weight_per_block ? number : term) * width, per_block);
            }
            const bool first = term == repeat * terms;
            alu(Binary::Mul, first ? sum : values, values, factors);
            if (!first) alu(Binary::Add, sum, sum, values);
        }
        write_repeat(dst, repeat, lanes.mask_of(repeat), sum.bytes);
    }
}

}  // namespace asc_model::vector
