// The behaviours of the C++ layer that the C layer calls with arguments of its own making.
#pragma once

#include "asc_model/api_types.h"
#include "instruction/instruction.h"

namespace asc_model {

namespace cache {
void clean(Instruction&, const GlobalHandle&, AscendC::CacheLine);
}

namespace copy {
void load_padded(Instruction&, const Operand& dst, const Operand& src,
                 const AscendC::DataCopyPadParams&);
void store_exact(Instruction&, const Operand& dst, const Operand& src);
void nd_to_nz(Instruction&, const Operand& dst, const Operand& src, const AscendC::Nd2NzParams&);
}  // namespace copy

namespace cube {
void load_fractals(Instruction&, const Operand& dst, const Operand& src,
                   const AscendC::LoadData2DParams&);
void load_transposed(Instruction&, const Tensor& dst, const Tensor& src,
                     const AscendC::LoadData2dTransposeParams&);
void fill(Instruction&, const Tensor& dst, const AscendC::InitConstValueParamsFields&);
void multiply(Instruction&, const Tensor& dst, const Tensor& left, const Tensor& right,
              const AscendC::MmadParams&);
void set_hf32_ties(Instruction&, bool to_zero);
void copy_result(Instruction&, const GmTensor& dst, const Tensor& src,
                 const AscendC::DataCopyCO12DstParams&);
void copy_result(Instruction&, const Tensor& dst, const Tensor& src,
                 const AscendC::DataCopyCO12DstParams&);
}  // namespace cube

namespace scalar {
Scalar cast(Instruction&, Scalar, AscendC::RoundMode, DType to);
}

namespace sync {
void set_flag(Instruction&, int64_t id, AscendC::HardEvent);
void wait_flag(Instruction&, int64_t id, AscendC::HardEvent);
void barrier(Instruction&, pipe_t);
void memory_barrier(Instruction&, AscendC::MemDsbT);
}  // namespace sync

namespace vector {
using Pairwise = void(Instruction&, const Lanes&, const Operand& dst, const Operand&,
                      const Operand&);
Pairwise add_relu, add_relu_cast, sub_relu, sub_relu_cast;
void shift_left(Instruction&, const Lanes&, const Operand& dst, const Operand& src, Scalar bits);
void shift_right(Instruction&, const Lanes&, const Operand& dst, const Operand& src, Scalar bits,
                 bool round);
void compare_to_register(Instruction&, const Lanes&, const Operand&, const Operand&,
                         AscendC::CMPMODE);
void set_deq_scale(Instruction&, const Operand& table, const AscendC::VdeqInfo&);
void last_extreme(Instruction&, Output value, Output index);
void gather_mask(Instruction&, const Tensor& dst, const Tensor& src, const Tensor& pattern,
                 bool counted, int64_t mask, const AscendC::GatherMaskParams&, uint64_t& kept);
void gather_mask(Instruction&, const Tensor& dst, const Tensor& src, int64_t pattern, bool counted,
                 int64_t mask, const AscendC::GatherMaskParams&, uint64_t& kept);
void merge_sort(Instruction&, const Tensor& dst, const AscendC::MrgSortSrcListFields&,
                const AscendC::MrgSort4Info&);
void last_merged(Instruction&, uint16_t&, uint16_t&, uint16_t&, uint16_t&);
}  // namespace vector

}  // namespace asc_model
