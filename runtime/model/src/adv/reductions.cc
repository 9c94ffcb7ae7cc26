// Sums, extremes and running sums along one axis of a matrix.
#include <numeric>
#include <vector>

#include "adv/rows_of.h"

namespace asc_model::adv {
namespace {

using Pattern = AscendC::Pattern::Reduce;
using Values = std::vector<std::byte>;

// Combines neighbours until one is left, in `values`.
void fold(Alu alu, Binary op, Values& values, Values& halves) {
    const int64_t width = size_of(alu.dtype);
    for (int64_t count = alu.count; count > 1; count -= alu.count) {
        alu.count = count / 2;
        std::byte* const odd = halves.data() + alu.count * width;
        simd::deinterleave(width, halves.data(), odd, values.data(), alu.count);
        alu(op, values.data(), halves.data(), odd);
        if (count % 2) std::memcpy(&values[alu.count * width], &values[(count - 1) * width], width);
    }
}

// `src` as `dtype`, which may be its own type.
void load(const Alu& alu, void* to, DType from, const void* src) {
    copy_as(alu.dtype, to, from, src, alu.count, alu.saturation);
}

Values of_rows(Instruction& instruction, Binary op, const RowsOf& src, DType dtype) {
    const Alu alu(instruction, dtype, src.columns);
    const int64_t width = size_of(dtype);
    Values results(src.rows * width), values(src.columns * width), halves(values.size());
    for (int64_t i = 0; i < src.rows; ++i) {
        load(alu, values.data(), src.operand.dtype, src.row(i));
        fold(alu, op, values, halves);
        std::memcpy(&results[i * width], values.data(), width);
    }
    src.reaches(instruction, [](const Operand&, int64_t row, Range) { return Rows{row, 1, 1, 0}; });
    return results;
}

// The later rows fold onto the earlier ones, half at a time.
Values of_columns(Instruction& instruction, Binary op, const RowsOf& src) {
    const int64_t row = bytes_of(src.operand.dtype, src.columns);
    Values values(src.rows * row);
    for (int64_t i = 0; i < src.rows; ++i) std::memcpy(&values[i * row], src.row(i), row);
    for (int64_t rows = src.rows; rows > 1; rows -= rows / 2) {
        Alu(instruction, src.operand.dtype, rows / 2 * src.columns)(
            op, values.data(), values.data(), &values[(rows - rows / 2) * row]);
    }
    values.resize(row);
    src.maps_to(instruction, 0);
    return values;
}

// `results` are of `dtype`, and each is divided by `terms`.
void store(Instruction& instruction, const Tensor& dst, Values results, DType dtype,
           int64_t terms = 1) {
    const int64_t count = results.size() / size_of(dtype);
    if (terms != 1) {
        Values quotients(count * sizeof(float));
        const Alu alu(instruction, DType::Float32, count);
        alu(Binary::Div, quotients.data(), alu.converted(dtype, results.data(), quotients.data()),
            each(static_cast<float>(terms)));
        return store(instruction, dst, std::move(quotients), DType::Float32);
    }
    load(Alu(instruction, dst.dtype, count), RowsOf(instruction, dst, 1, count, count).row(0),
         dtype, results.data());
}

void reduce(Instruction& instruction, Binary op, const Tensor& dst, const Tensor& tensor,
            const uint32_t* shape, bool padded, Pattern pattern, bool averages = false) {
    const bool is_dense = instruction.core.is(Generation::Ascend950);
    if (!padded && !is_dense)
        require_whole_blocks(instruction, {"srcShape[1]", "src_shape[1]"}, shape[1], tensor.dtype);
    const RowsOf src(instruction, tensor, shape[0], shape[1],
                     is_dense ? shape[1] : padded_to_blocks(shape[1], tensor.dtype));
    const bool is_last = pattern == Pattern::AR;
    store(instruction, dst,
          is_last ? of_rows(instruction, op, src, tensor.dtype) : of_columns(instruction, op, src),
          tensor.dtype, averages ? shape[is_last] : 1);
}

template <typename Params>
Values row_sums(Instruction& instruction, const Tensor& src, const Params& params, DType dtype) {
    require_whole_blocks(instruction, {"inner", "inner"}, params.inner, src.dtype);
    return of_rows(instruction, Binary::Add,
                   {instruction, src, params.outter, params.n, params.inner}, dtype);
}

}  // namespace

void reduce_sum(Instruction& instruction, const Tensor& dst, const Tensor& src,
                const uint32_t* shape, bool padded, Pattern pattern) {
    reduce(instruction, Binary::Add, dst, src, shape, padded, pattern);
}

void reduce_mean(Instruction& instruction, const Tensor& dst, const Tensor& src,
                 const uint32_t* shape, bool padded, Pattern pattern) {
    reduce(instruction, Binary::Add, dst, src, shape, padded, pattern, true);
}

void reduce_product(Instruction& instruction, const Tensor& dst, const Tensor& src,
                    const uint32_t* shape, bool padded, Pattern pattern) {
    reduce(instruction, Binary::Mul, dst, src, shape, padded, pattern);
}

void reduce_max(Instruction& instruction, const Tensor& dst, const Tensor& src,
                const uint32_t* shape, bool padded, Pattern pattern) {
    reduce(instruction, Binary::Max, dst, src, shape, padded, pattern);
}

void reduce_min(Instruction& instruction, const Tensor& dst, const Tensor& src,
                const uint32_t* shape, bool padded, Pattern pattern) {
    reduce(instruction, Binary::Min, dst, src, shape, padded, pattern);
}

void row_sum(Instruction& instruction, const Tensor& dst, const Tensor& src,
             const AscendC::SumParams& params) {
    store(instruction, dst, row_sums(instruction, src, params, src.dtype), src.dtype);
}

void row_mean(Instruction& instruction, const Tensor& dst, const Tensor& src,
              const AscendC::MeanParams& params, DType sums) {
    store(instruction, dst, row_sums(instruction, src, params, sums), sums, params.n);
}

void xor_sum(Instruction&, const Lanes& lanes, const Operand& dst, const Operand& src0,
             const Operand& src1) {
    const auto* a = reinterpret_cast<const int16_t*>(src0.data);
    const auto* b = reinterpret_cast<const int16_t*>(src1.data);
    int64_t sum = 0;
    for (int64_t i = 0; i < lanes.count; ++i) sum += a[i] ^ b[i];
    simd::convert(DType::Int16, dst.data, DType::Int64, &sum, 1);
}

// The sums are kept in float32.
void running_sum(Instruction& instruction, const Tensor& dst_tensor, const Operand& last_row,
                 const Tensor& src_tensor, const AscendC::CumSumInfo& info,
                 const AscendC::CumSumConfig& config) {
    const int64_t rows = info.outter, columns = info.inner;
    require_whole_blocks(instruction, {"inner", "inner"}, columns, src_tensor.dtype);
    const RowsOf src(instruction, src_tensor, rows, columns, columns);
    const RowsOf dst(instruction, dst_tensor, rows, columns, columns);
    const Alu alu(instruction, DType::Float32, columns);
    std::vector<float> terms(columns), sums(columns);
    for (int64_t i = 0; i < rows; ++i) {
        load(alu, terms.data(), src_tensor.dtype, src.row(i));
        if (config.isLastAxis) {
            std::partial_sum(terms.begin(), terms.end(), sums.begin());
        } else if (i == 0) {
            sums = terms;
        } else {
            alu(Binary::Add, sums.data(), sums.data(), terms.data());
        }
        load(Alu(instruction, dst_tensor.dtype, columns), dst.row(i), DType::Float32, sums.data());
    }
    std::memmove(last_row.data, dst.row(rows - 1), last_row.extent.size());
    src.reaches(instruction, [=, last = &last_row](const Operand& result, int64_t i, Range part) {
        Rows hit{i * columns + part.begin, config.isLastAxis ? columns - part.begin : part.size(),
                 config.isLastAxis ? 1 : rows - i, columns};
        if (&result == last) hit.offset -= (rows - 1) * columns;
        return hit;
    });
}

}  // namespace asc_model::adv
