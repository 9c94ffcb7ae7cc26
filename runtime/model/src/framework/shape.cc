// ShapeInfo, and the shapes of tensors.
#include "framework/shape.h"

#include <algorithm>
#include <tuple>

#include "machine/core.h"

namespace asc_model {

bool ShapeOrder::operator()(const ShapeHandle& a, const ShapeHandle& b) const {
    const auto key = [](const ShapeHandle& each) {
        std::array<uint32_t, 2 * ShapeHandle::kMaxRank> lengths;
        std::copy_n(each.originalShape, each.kMaxRank,
                    std::copy_n(each.shape, each.kMaxRank, lengths.begin()));
        return std::tuple(lengths, each.shapeDim, each.originalShapeDim, each.dataFormat);
    };
    return key(a) < key(b);
}

namespace shape {
namespace {

void require_ranks(const Instruction& instruction, const ShapeHandle& info) {
    instruction.require_range({"shapeDim", "shape_dim"}, info.shapeDim, 0, info.kMaxRank);
    instruction.require_range({"originalShapeDim", "original_shape_dim"}, info.originalShapeDim, 0,
                              info.kMaxRank);
}

const ShapeHandle* kept(const Instruction& instruction, const ShapeHandle& info) {
    require_ranks(instruction, info);
    return &*instruction.core.globals.shapes.insert(info).first;
}

}  // namespace

void make(Instruction&, ShapeHandle& self, int64_t rank, const uint32_t* lengths,
          int64_t original_rank, const uint32_t* original_lengths, AscendC::DataFormat format) {
    self.shapeDim = static_cast<uint8_t>(rank);
    self.originalShapeDim = static_cast<uint8_t>(original_rank);
    std::copy_n(lengths, rank, self.shape);
    std::copy_n(original_lengths, original_rank, self.originalShape);
    self.dataFormat = format;
}

void make(Instruction& instruction, ShapeHandle& self, int64_t rank, const uint32_t* lengths,
          AscendC::DataFormat format) {
    make(instruction, self, rank, lengths, rank, lengths, format);
}

void make(Instruction& instruction, ShapeHandle& self, int64_t rank, const uint32_t* lengths) {
    make(instruction, self, rank, lengths, AscendC::DataFormat::ND);
}

uint64_t size(Instruction& instruction, const ShapeHandle& info) {
    require_ranks(instruction, info);
    uint64_t elements = 1;
    for (int i = 0; i < info.shapeDim; ++i) elements *= info.shape[i];
    return elements;
}

void attach(Instruction& instruction, LocalHandle& self, const ShapeHandle& info) {
    self.shape = kept(instruction, info);
}

void attach(Instruction& instruction, GlobalHandle& self, const ShapeHandle& info) {
    self.shape = kept(instruction, info);
}

ShapeHandle attached(Instruction&, const LocalHandle& self) {
    return self.shape ? *self.shape : ShapeHandle();
}

ShapeHandle attached(Instruction&, const GlobalHandle& self) {
    return self.shape ? *self.shape : ShapeHandle();
}

}  // namespace shape
}  // namespace asc_model
