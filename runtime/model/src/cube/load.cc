// The loads of whole fractals, and Fill.
#include <cstring>

#include "copy/transfer.h"
#include "cube/unit.h"
#include "cube/words.h"
#include "simd/simd.h"

namespace asc_model {
namespace {

// The bytes from one item of a load's source to the next.
template <typename Params>
int64_t source_step(const Params& params, int64_t item_bytes) {
    return (params.addrMode ? -params.srcStride : params.srcStride) * item_bytes;
}

}  // namespace

Footprint footprint::fractals_read(Of of, const AscendC::LoadData2DParams& params) {
    const cube::Layout column{params.repeatTimes, 1, source_step(params, cube::kFractalBytes), 0};
    return of_nest(of.instruction, column.nest(params.startIndex * cube::kFractalBytes));
}

Footprint footprint::fractals_written(Of of, const AscendC::LoadData2DParams& params) {
    const cube::Layout column{params.repeatTimes, 1, (params.dstGap + 1) * cube::kFractalBytes, 0};
    return of_nest(of.instruction, column.nest());
}

Footprint footprint::adjoining(Of, int64_t first, int64_t count, int64_t bytes) {
    return of_rows({first * bytes, count * bytes, 1, 0});
}

namespace cube {

void load_fractals(Instruction& instruction, const Operand& dst, const Operand& src,
                   const AscendC::LoadData2DParams& params) {
    const int64_t count = params.repeatTimes, first = params.startIndex * kFractalBytes;
    const Layout from{count, 1, source_step(params, kFractalBytes), 0};
    const Layout to{1, count, 0, (params.dstGap + 1) * kFractalBytes};
    if (params.ifTranspose && (src.memory == Memory::GM || bits_of(src.dtype) != 16)) {
        instruction.fail(
            Kind::Parameter,
            concat("cannot transpose ", src.dtype, " on its way from ", src.memory),
            concat("It transposes 16-bit elements from L1. For other types, use ",
                   instruction.spell({"LoadDataWithTranspose", "asc.load_data_with_transpose"}),
                   "."));
    }
    if (src.memory == Memory::GM) {
        if (dst.memory != Memory::L1 && instruction.core.is(Generation::Ascend950)) {
            instruction.fail(Kind::Parameter,
                             concat("loads ", dst.memory, " from GM, which the 950 cannot"),
                             "Load L1 first.");
        }
        for (int64_t i = 0; i < count; ++i) {
            copy::transfer(instruction.core, dst, i * to.across, src, first + i * from.down,
                           kFractalBytes);
        }
        return;
    }
    const DType dtype = src.dtype;
    const bool transposes = params.ifTranspose;
    rearrange(instruction, dst, src, [=](std::byte* out, const std::byte* in) {
        if (transposes) return transpose(dtype, out, to, in + first, from);
        for (int64_t i = 0; i < count; ++i) {
            std::memcpy(out + i * to.across, in + first + i * from.down, kFractalBytes);
        }
    });
}

void load_block(Instruction& instruction, const Tensor& dst, const Tensor& src,
                const AscendC::LoadData2DParamsV2& params) {
    const DType dtype = src.dtype;
    const bool transposes = params.ifTranspose;
    const Layout from{params.mStep, params.kStep, kFractalBytes, params.srcStride * kFractalBytes};
    Layout to{params.mStep, params.kStep, kFractalBytes, params.dstStride * kFractalBytes};
    if (transposes) {
        const int64_t side = square_of(dtype), columns = columns_of(dtype);
        require_multiple(instruction, {"mStep", "m_step"}, from.high, side / kFractalRows);
        require_multiple(instruction, {"kStep", "k_step"}, from.wide, side / columns);
        to.high = from.wide * columns / kFractalRows;
        to.wide = from.high * kFractalRows / columns;
    }
    const int64_t first = bounded_product(params.kStartPosition, std::abs(from.across)) +
                          params.mStartPosition * kFractalBytes;
    const Operand& written = instruction.bind(dst, footprint::of_nest(instruction, to.nest()));
    const Operand& read = instruction.bind(src, footprint::of_nest(instruction, from.nest(first)));
    rearrange(instruction, written, read, [=](std::byte* out, const std::byte* in) {
        if (transposes) return transpose(dtype, out, to, in + first, from);
        for (int64_t i = 0; i < from.wide; ++i) {
            std::memcpy(out + i * to.across, in + first + i * from.across,
                        from.high * kFractalBytes);
        }
    });
}

void load_transposed(Instruction& instruction, const Tensor& dst, const Tensor& src,
                     const AscendC::LoadData2dTransposeParams& params) {
    const DType dtype = src.dtype;
    const int64_t high = square_of(dtype) / kFractalRows;
    const int64_t wide = square_of(dtype) / columns_of(dtype);
    const int64_t count = params.repeatTimes, square_bytes = high * wide * kFractalBytes;
    const int64_t first = params.startIndex * square_bytes;
    const int64_t src_step = source_step(params, square_bytes);
    const int64_t dst_step = (params.dstGap + 1) * kFractalBytes;
    const int64_t part_step = (params.dstFracGap + 1) * kFractalBytes;

    const Nest squares = Nest::of_any_strides(first, square_bytes, {{count, src_step}});
    const Nest parts{0, kFractalBytes, {{high * wide, part_step}, {count, dst_step}}};
    const Operand& written = instruction.bind(dst, footprint::of_nest(instruction, parts));
    const Operand& read = instruction.bind(src, footprint::of_nest(instruction, squares));
    if (written.memory == Memory::L0A &&
        (dtype == DType::Int4 || instruction.core.is(Generation::Ascend950))) {
        instruction.fail(Kind::Parameter,
                         concat("cannot take ", dtype, " to L0A on ", instruction.core.chip.name),
                         "Give the destination the position B2.");
    }
    rearrange(instruction, written, read, [=](std::byte* out, const std::byte* in) {
        for (int64_t i = 0; i < count; ++i) {
            transpose(dtype, out + i * dst_step, {high, wide, part_step, part_step},
                      in + first + i * src_step, Layout::zz(high, wide));
        }
    });
}

void load_sparse(Instruction& instruction, const Operand& dst, const Operand& src,
                 const Operand& indices) {
    if (dst.extent.empty()) return;
    const int64_t bytes = dst.extent.size();
    const int64_t first = src.footprint.rows.offset, first_index = indices.footprint.rows.offset;
    std::vector<uint8_t>& store = registers_of(instruction).sparse_indices;
    store.resize(capacity_of(instruction.core.chip, Memory::L0B) / 4);
    std::memcpy(dst.data, src.data + first, bytes);
    std::memcpy(&store[dst.address / 4], indices.data + first_index, bytes / 4);
    // An element whose index is undefined counts as undefined itself.
    instruction.trace_with([=, &src](std::byte* spoiled, const Operand& read, std::byte* marks) {
        for (int64_t i = 0; i < bytes; ++i) {
            spoiled[i] = marks[&read == &src ? first + i : first_index + i / 4];
        }
    });
}

void fill(Instruction& instruction, const Tensor& dst,
          const AscendC::InitConstValueParamsFields& params) {
    const bool in_l1 = dst.handle.memory == index(Memory::L1);
    const int64_t block = in_l1 ? kBlockBytes : kFractalBytes;
    Rows rows{0, params.blockNum * block, params.repeatTimes,
              (params.blockNum + params.dstGap) * block};
    if (!instruction.core.chip.architecture->split_cores)
        rows = {0, params.repeatTimes * kFractalBytes, 1, 0};
    if (in_l1) instruction.pipe = Pipe::MTE2;
    const Operand& filled = instruction.bind(dst, footprint::of_rows(rows));
    if (!in_l1 && instruction.core.is(Generation::Ascend950)) {
        instruction.fail(Kind::Parameter, concat("fills ", filled.memory, ", which the 950 cannot"),
                         "Fill L1, and load from there.");
    }
    const Scalar value =
        instruction.convert({"initValue", "init_value"}, params.initValue, dst.dtype);
    const int64_t width = size_of(dst.dtype);
    for (int64_t i = 0; i < rows.count && rows.bytes != 0; ++i) {
        simd::fill(width, filled.data + rows.row(i).begin, &value.bits, rows.bytes / width);
    }
}

}  // namespace cube
}  // namespace asc_model
