// The C layer's calls of the cube unit, which take one by one what the C++ layer has in structs.
#include "asc_model/api_names.h"
#include "asc_model/c_api/api_types.h"
#include "c_api/twins.h"
#include "copy/words.h"
#include "cube/words.h"
#include "instruction/scalar.h"

namespace asc_model::c_api {
namespace {

template <typename Source>
void load_column(Instruction& instruction, const Tensor& dst, const Source& src, int64_t first,
                 int64_t count, int64_t stride, int64_t gap) {
    const AscendC::LoadData2DParams params{first, count, stride, 0, gap, false, 0};
    const Operand& to =
        instruction.bind(dst, footprint::fractals_written({instruction, dst.dtype}, params));
    const Operand& from =
        instruction.bind(src, footprint::fractals_read({instruction, src.dtype}, params));
    cube::load_fractals(instruction, to, from, params);
}

AscendC::DataCopyCO12DstParams drain_of(const Instruction& instruction, int64_t columns,
                                        int64_t rows, int64_t dst_stride, int64_t src_stride,
                                        int64_t unit_flag, Scalar scaling, int64_t relu,
                                        bool splits, bool to_rows) {
    const int64_t number = integer_value(scaling);
    const auto mode = static_cast<QuantMode_t>(number);
    if (static_cast<int64_t>(mode) != number || !*::name_of(mode)) {
        instruction.fail(Kind::Parameter,
                         concat("is given ", number, " for `quant_pre`, which is no mode"),
                         "Name a member of `QuantMode_t`.");
    }
    AscendC::DataCopyCO12DstParams params{columns, rows, dst_stride, src_stride,
                                          mode,    relu, splits,     to_rows};
    params.unitFlag = unit_flag;
    return params;
}

}  // namespace

void load_fractals(Instruction& instruction, const Tensor& dst, const Tensor& src, int64_t first,
                   int64_t count, int64_t stride, int64_t gap) {
    load_column(instruction, dst, src, first, count, stride, gap);
}

void load_fractals(Instruction& instruction, const Tensor& dst, const GmTensor& src, int64_t first,
                   int64_t count, int64_t stride, int64_t gap) {
    load_column(instruction, dst, src, first, count, stride, gap);
}

void load_transposed(Instruction& instruction, const Tensor& dst, const Tensor& src, int64_t first,
                     int64_t count, int64_t stride, int64_t gap, bool backwards,
                     int64_t fractal_gap) {
    cube::load_transposed(instruction, dst, src,
                          {first, count, stride, gap, fractal_gap, backwards});
}

void load_strips(Instruction& instruction, const Tensor& dst, const GmTensor& src, int64_t count,
                 int64_t rows, int64_t columns, int64_t src_matrix_stride, int64_t src_row_stride,
                 int64_t strip_stride, int64_t row_stride, int64_t matrix_stride) {
    const AscendC::Nd2NzParams params(count, rows, columns, src_matrix_stride, src_row_stride,
                                      strip_stride, row_stride, matrix_stride);
    const Operand& to =
        instruction.bind(dst, footprint::nz_strips({instruction, dst.dtype}, params, dst.handle));
    const Operand& from =
        instruction.bind(src, footprint::nd_rows({instruction, src.dtype}, params));
    copy::nd_to_nz(instruction, to, from, params);
}

void fill(Instruction& instruction, const Tensor& dst, Scalar value,
          const asc_fill_value_config& runs) {
    cube::fill(instruction, {dst.parameter, dst.handle, value.dtype},
               AscendC::InitConstValueParamsFields(runs.repeat, runs.blk_num, runs.dst_gap, value));
}

void multiply(Instruction& instruction, const Tensor& dst, const Tensor& left, const Tensor& right,
              int64_t rows, int64_t terms, int64_t columns, int64_t unit_flag, bool pads_terms,
              bool from_bias, bool from_zero) {
    AscendC::MmadParams params{rows, columns, terms, unit_flag, from_bias, from_zero};
    params.kDirectionAlign = pads_terms;
    cube::multiply(instruction, dst, left, right, params);
}

void set_hf32_ties(Instruction& instruction, int64_t mode) {
    cube::set_hf32_ties(instruction, mode != 0);
}

void store_result(Instruction& instruction, const GmTensor& dst, const Tensor& src, int64_t columns,
                  int64_t rows, int64_t dst_stride, int64_t src_stride, int64_t unit_flag,
                  Scalar scaling, int64_t relu, bool splits, bool to_rows) {
    cube::copy_result(instruction, dst, src,
                      drain_of(instruction, columns, rows, dst_stride, src_stride, unit_flag,
                               scaling, relu, splits, to_rows));
}

void store_result(Instruction& instruction, const Tensor& dst, const Tensor& src, int64_t columns,
                  int64_t rows, int64_t dst_stride, int64_t src_stride, int64_t unit_flag,
                  Scalar scaling, int64_t relu, bool splits, bool to_rows) {
    cube::copy_result(instruction, dst, src,
                      drain_of(instruction, columns, rows, dst_stride, src_stride, unit_flag,
                               scaling, relu, splits, to_rows));
}

}  // namespace asc_model::c_api
