// DataCopy of a slice of up to eight dimensions.
#include "asc_model/api_types.h"
#include "copy/transfer.h"
#include "instruction/nest.h"

namespace asc_model::copy {
namespace {

using AscendC::SliceInfo;

// A dimension whose slice does not give its length has that of the tensor's shape, if any.
int64_t length_of(const SliceInfo& slice, const ShapeHandle* shape, int64_t dimension) {
    const bool shaped = slice.shapeValue == 0 && shape && dimension < shape->shapeDim;
    return shaped ? shape->shape[dimension] : slice.shapeValue;
}

Nest nest_of(const Instruction& instruction, DType dtype, const ShapeHandle* shape,
             const SliceInfo* slices, int64_t dimensions) {
    Nest nest{0, 0, {}};
    int64_t pitch = size_of(dtype);  // The bytes from one index of this dimension to the next.
    for (int64_t i = 0; i < dimensions; ++i) {
        const SliceInfo& slice = slices[i];
        const bool outermost = i == dimensions - 1;
        int64_t length = length_of(slice, shape, i);
        if (length == 0 && outermost) length = UINT32_MAX;
        instruction.require_range({"shapeValue", "shape_value"}, length, 1, UINT32_MAX);
        instruction.require_range({"startIndex", "start_index"}, slice.startIndex, 0, length - 1);
        instruction.require_range({"endIndex", "end_index"}, slice.endIndex, slice.startIndex,
                                  length);
        instruction.require_range({"stride", "stride"}, slice.stride, 0, UINT32_MAX);
        instruction.require_range({"burstLen", "burst_len"}, slice.burstLen, 1, i ? 1 : UINT16_MAX);

        const int64_t piece = i ? 1 : slice.burstLen * kBlockBytes / pitch;
        const int64_t step = piece + slice.stride;
        const int64_t span = slice.endIndex - slice.startIndex + 1;
        if (i == 0 && (span + slice.stride) % step != 0) {
            instruction.fail(Kind::Parameter,
                             concat("is given a slice of ", span, " elements, which pieces of ",
                                    piece, " with gaps of ", slice.stride, " do not fill"),
                             concat("Let ", instruction.spell({"endIndex", "end_index"}),
                                    " be the last element of a piece."));
        }
        if (i == 0) nest.bytes = piece * pitch;
        nest.offset += bounded_product(slice.startIndex, pitch);
        nest.loops.push_back({(span + slice.stride) / step, bounded_product(step, pitch)});
        pitch = bounded_product(pitch, length);
    }
    return nest;
}

template <typename To, typename From>
void copy_slices(Instruction& instruction, const To& target, const From& source,
                 const SliceInfo* dst_slices, const SliceInfo* src_slices, int64_t dimensions) {
    const DType dtype = target.dtype;
    const Nest to = nest_of(instruction, dtype, target.handle.shape, dst_slices, dimensions);
    const Nest from = nest_of(instruction, dtype, source.handle.shape, src_slices, dimensions);
    const Operand& dst = instruction.bind(target, footprint::of_nest(instruction, to));
    const Operand& src = instruction.bind(source, footprint::of_nest(instruction, from));
    if (to.bytes != from.bytes || to.runs() != from.runs() ||
        to.loops[0].count != from.loops[0].count) {
        const auto shape = [](const Nest& nest) {
            return concat(nest.runs(), " pieces of ", nest.bytes, " bytes, ", nest.loops[0].count,
                          " to a row");
        };
        instruction.fail(Kind::Parameter, concat("reads ", shape(from), ", but writes ", shape(to)),
                         "Give both slices the same pieces.");
    }
    const Operand& local = dst.region ? src : dst;
    std::vector<int64_t> offsets;
    (dst.region ? from : to).for_each([&](int64_t offset) {
        if (offset % kBlockBytes != 0) {
            instruction.fail(
                Kind::Misaligned,
                concat("has a piece at byte ", offset, " of ",
                       instruction.name_of(*local.parameter), ", which is not a multiple of 32"),
                "In UB, let the slice's start, gaps and rows be whole blocks.");
        }
        offsets.push_back(offset);
    });
    auto next = offsets.begin();
    (dst.region ? to : from).for_each([&](int64_t global) {
        const int64_t own = *next++;
        transfer(instruction.core, dst, dst.region ? global : own, src, dst.region ? own : global,
                 from.bytes);
    });
}

}  // namespace

void slices(Instruction& instruction, const Tensor& dst, const GmTensor& src,
            const SliceInfo* dst_slices, const SliceInfo* src_slices, int64_t dimensions) {
    copy_slices(instruction, dst, src, dst_slices, src_slices, dimensions);
}

void slices(Instruction& instruction, const GmTensor& dst, const Tensor& src,
            const SliceInfo* dst_slices, const SliceInfo* src_slices, int64_t dimensions) {
    copy_slices(instruction, dst, src, dst_slices, src_slices, dimensions);
}

}  // namespace asc_model::copy
