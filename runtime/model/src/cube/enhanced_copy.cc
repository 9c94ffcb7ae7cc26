// The DataCopy with enhanced parameters, by which the 310P moves a result from L0C to UB.
#include <cstring>

#include "copy/transfer.h"
#include "copy/words.h"
#include "cube/unit.h"
#include "simd/simd.h"

namespace asc_model::cube {

using AscendC::BlockMode;
using AscendC::DeqScale;

void copy_enhanced(Instruction& instruction, const Tensor& dst, const Tensor& src,
                   const AscendC::DataCopyParams& bursts,
                   const AscendC::DataCopyEnhancedParams& enhanced) {
    const bool from_l0c =
        src.handle.memory == index(Memory::L0C) && !instruction.core.chip.architecture->split_cores;
    if (!from_l0c && dst.dtype == src.dtype) {
        const footprint::Of of{instruction, dst.dtype};
        const Operand& out =
            instruction.bind(dst, footprint::bursts_written(of, bursts, dst.handle));
        const Operand& in = instruction.bind(src, footprint::bursts_read(of, bursts, dst.handle));
        return copy::rows(instruction, out, in);
    }
    if (enhanced.blockMode != BlockMode::BLOCK_MODE_MATRIX ||
        enhanced.deqScale != DeqScale::DEQ_NONE) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", enhanced.blockMode, " and ", enhanced.deqScale,
                                ". The CPU model does not execute that form"),
                         "It moves a result out of L0C with BLOCK_MODE_MATRIX and DEQ_NONE.");
    }
    const DType to = dst.dtype, from = src.dtype;
    if (to != from && from != DType::Float32) {
        instruction.fail(Kind::Parameter, concat("cannot turn ", from, " into ", to, " unscaled"),
                         "Give the destination the type of the source.");
    }
    constexpr int64_t kInFractal = kFractalRows * kFractalRows;
    const int64_t count = bursts.blockLen * kInFractal;
    const Rows read{0, bytes_of(from, count), bursts.blockCount,
                    bytes_of(from, count + bursts.srcStride * kInFractal)};
    const Rows written{0, bytes_of(to, count), bursts.blockCount,
                       bytes_of(to, count) + bursts.dstStride * kBlockBytes};
    const Operand& out = instruction.bind(dst, footprint::of_rows(written));
    const Operand& in = instruction.bind(src, footprint::of_rows(read));
    if (out.memory != Memory::UB) copy::take_route(instruction, out, in);  // It has none.
    for (int64_t i = 0; !read.empty() && i < read.count; ++i) {
        std::byte* const burst = out.data + written.row(i).begin;
        if (to == from) {
            std::memcpy(burst, in.data + read.row(i).begin, read.bytes);
        } else {
            simd::convert(to, burst, from, in.data + read.row(i).begin, count);
        }
        if (enhanced.isRelu && to != DType::UInt32)
            simd::apply(simd::Unary::Relu, to, burst, burst, count);
    }
    instruction.trace_with([=](std::byte* spoiled, const Operand&, std::byte* marks) {
        for (int64_t i = 0; i < read.count * count; ++i) {
            const int64_t burst = i / count, element = i % count;
            if (!any_marked(marks + read.row(burst).begin + bytes_of(from, element), size_of(from)))
                continue;
            std::memset(spoiled + written.row(burst).begin + bytes_of(to, element),
                        Instruction::kMark, size_of(to));
        }
    });
}

}  // namespace asc_model::cube
