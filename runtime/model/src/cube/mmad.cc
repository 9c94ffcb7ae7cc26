// Mmad: which bytes a product touches, what its result starts as, and what orders it.
#include <cstring>

#include "cube/product.h"
#include "cube/unit.h"
#include "cube/unit_flags.h"
#include "profiler/recorder.h"

namespace asc_model::cube {
namespace {

using AscendC::MmadParams;

// After a product of so many whole fractals, the next one needs no barrier.
constexpr int64_t kLargeProduct = 10;

// A result that does not start as what L0C holds is only written.
constexpr Parameter kFreshResult{{"dst", "dst"}, 0, Access::Write, only_in(Memory::L0C)};
constexpr Parameter kTableStart{{"bias", "bias"}, Parameter::kNoArgument};

struct Call {
    const Tensor& dst;
    const Tensor& fm;
    const Tensor& filter;
    const Tensor* bias;
    const MmadParams& params;
    bool sparse;
};

Shape shape_of(const Instruction& instruction, const Call& call) {
    const MmadParams& params = call.params;
    const DType dtype = call.fm.dtype;
    const int64_t high = ceil_div(params.m, kFractalRows);
    const int64_t panels = ceil_div(params.n, kFractalRows);
    const int64_t deep = ceil_div(params.k, columns_of(dtype) * (call.sparse ? 2 : 1));
    const bool one_row = params.m == 1 && !call.sparse &&
                         !(params.disableGemv && instruction.core.is(Generation::Ascend950));
    Layout left = Layout::zz(high, call.sparse ? 2 * deep : deep);
    if (one_row) {
        left.across = kBlockBytes;
    } else if (instruction.core.is(Generation::Ascend950)) {
        left = Layout::nz(high, deep);
    } else if (params.kDirectionAlign && dtype == DType::Float32) {
        left.down = round_up(deep, 2) * kFractalBytes;
    }
    return {one_row ? 1 : high * kFractalRows, panels, params.k, left, Layout::nz(panels, deep)};
}

// Whether any of the first `bytes` of a row is marked.
bool is_marked(const std::byte* marks, const Layout& layout, int64_t row, int64_t bytes) {
    for (int64_t byte = 0; byte < bytes; byte += kBlockBytes) {
        const std::byte* const block = marks + layout.at(row, byte);
        if (any_marked(block, std::min(kBlockBytes, bytes - byte))) return true;
    }
    return false;
}

// An undefined term spoils its row or its column of the result. The padding beyond `k` is no term.
struct Dependence {
    Shape shape;
    const Operand *result, *left, *right;
    bool sparse;

    void operator()(std::byte* spoiled, const Operand& read, const std::byte* marks) const {
        if (&read == result) {
            std::memcpy(spoiled, marks, read.extent.size());
            return;
        }
        const int64_t width = size_of(result->dtype), line = kFractalRows * width;
        const int64_t terms = &read == right && sparse ? ceil_div(shape.depth, 2) : shape.depth;
        const int64_t term_bytes = ceil_div(terms * bits_of(read.dtype), 8);
        const auto spoil = [&](int64_t row, int64_t column, int64_t bytes) {
            std::memset(spoiled + column / kFractalRows * shape.panel_stride() * width +
                            row * line + column % kFractalRows * width,
                        Instruction::kMark, bytes);
        };
        for (int64_t row = 0; &read == left && row < shape.rows; ++row) {
            if (!is_marked(marks, shape.left, row, term_bytes)) continue;
            for (int64_t i = 0; i < shape.panels; ++i) spoil(row, i * kFractalRows, line);
        }
        for (int64_t column = 0; &read != left && column < shape.panels * kFractalRows; ++column) {
            const bool marked = &read == right ? is_marked(marks, shape.right, column, term_bytes)
                                               : any_marked(marks + column * width, width);
            for (int64_t row = 0; marked && row < shape.rows; ++row) spoil(row, column, width);
        }
    }
};

void start_as_bias(Instruction& instruction, const Call& call, const Shape& shape,
                   const Operand& result) {
    LocalHandle table;
    table.memory = index(Memory::BT);
    table.end = capacity_of(instruction.core.chip, Memory::BT);
    const Operand& bias = instruction.bind(
        call.bias ? *call.bias : Tensor{kTableStart, table, result.dtype},
        footprint::elements({instruction, result.dtype}, shape.panels * kFractalRows));
    const int64_t line = bytes_of(result.dtype, kFractalRows);
    for (int64_t i = 0; i < shape.panels; ++i) {
        std::byte* const panel = result.data + bytes_of(result.dtype, i * shape.panel_stride());
        for (int64_t row = 0; row < shape.rows; ++row) {
            std::memcpy(panel + row * line, bias.data + i * line, line);
        }
    }
}

const uint8_t* indices_of(const Instruction& instruction, const Operand& right) {
    const std::vector<uint8_t>& indices = registers_of(instruction).sparse_indices;
    if (!indices.empty()) return &indices[right.address / 4];
    instruction.fail(
        Kind::Parameter, "is given a right matrix that has no indices",
        concat("Load it with ",
               instruction.spell({"LoadDataWithSparse", "asc.load_data_with_sparse"}), "."));
}

void run_product(Instruction& instruction, const Call& call) {
    const MmadParams& params = call.params;
    if (params.m == 0 || params.n == 0 || params.k == 0) return;
    if (call.fm.dtype == DType::Int4) require_multiple(instruction, {"k", "k"}, params.k, 2);
    if (call.fm.dtype == DType::Hifloat8) {
        instruction.fail(Kind::Parameter,
                         "is given hifloat8, which the CPU model does not multiply",
                         "It multiplies the 950's other 8-bit floats.");
    }
    // Only the form with no bias heeds the old flag.
    const bool zeroed = params.cmatrixInitVal && (call.bias || call.sparse || !params.isBias);
    const bool biased = !zeroed && (call.bias || params.cmatrixSource);
    if (zeroed && call.bias && instruction.should_warn(Kind::Parameter)) {
        const std::string flag = instruction.spell({"cmatrixInitVal", "cmatrix_init_val"});
        instruction.warn(Kind::Parameter, concat("ignores its bias, because ", flag, " is true"),
                         concat("Make ", flag, " false."));
    }

    const Shape shape = shape_of(instruction, call);
    const DType dtype = call.dst.dtype;
    Footprint panels = footprint::of_rows({0, bytes_of(dtype, shape.rows * kFractalRows),
                                           shape.panels, bytes_of(dtype, shape.panel_stride())});
    panels.alignment = bytes_of(dtype, kFractalRows * kFractalRows);
    const Operand& result = instruction.bind(zeroed || biased ? kFreshResult : call.dst.parameter,
                                             call.dst.handle, dtype, panels);
    const Operand& left = instruction.bind(
        call.fm, shape.rows == 1 ? footprint::elements({instruction, call.fm.dtype}, params.k)
                                 : footprint::of_nest(instruction, shape.left.nest()));
    const Operand& right =
        instruction.bind(call.filter, footprint::of_nest(instruction, shape.right.nest()));
    if (biased) start_as_bias(instruction, call, shape, result);

    Registers& registers = registers_of(instruction);
    await_free_fractals(instruction, result, params.unitFlag);
    if (registers.last_product_was_large) instruction.core.order(Pipe::M, Pipe::M);
    registers.last_product_was_large =
        (params.m / kFractalRows) * (params.n / kFractalRows) >= kLargeProduct;

    const Hf32 hf32 = hf32_of(registers.hf32, registers.hf32_ties_to_zero,
                              instruction.core.is(Generation::Ascend950));
    compute(shape, result,
            {left, right, hf32, call.sparse ? indices_of(instruction, right) : nullptr}, !zeroed,
            instruction.core.registers.vector.saturation.floats);
    instruction.trace_with(Dependence{shape, &result, &left, &right, call.sparse});
    if (auto* const recorder = profiler::Recorder::of(instruction.core)) {
        recorder->expect_product(params.m, params.n, params.k / (call.sparse ? 2 : 1), left.dtype,
                                 registers.hf32);
    }
}

}  // namespace

void multiply(Instruction& instruction, const Tensor& dst, const Tensor& fm, const Tensor& filter,
              const MmadParams& params) {
    run_product(instruction, {dst, fm, filter, nullptr, params, false});
}

void multiply(Instruction& instruction, const Tensor& dst, const Tensor& fm, const Tensor& filter,
              const Tensor& bias, const MmadParams& params) {
    run_product(instruction, {dst, fm, filter, &bias, params, false});
}

void multiply_sparse(Instruction& instruction, const Tensor& dst, const Tensor& fm,
                     const Tensor& filter, const MmadParams& params) {
    run_product(instruction, {dst, fm, filter, nullptr, params, true});
}

void set_hf32(Instruction& instruction, bool on) { registers_of(instruction).hf32 = on; }

void set_hf32(Instruction& instruction, AscendC::HF32Mode mode) {
    set_hf32(instruction, mode == AscendC::HF32Mode::ENABLE);
}

void set_hf32_ties(Instruction& instruction, bool to_zero) {
    registers_of(instruction).hf32_ties_to_zero = to_zero;
}

void set_hf32_ties(Instruction& instruction, AscendC::HF32TransMode mode) {
    set_hf32_ties(instruction, mode == AscendC::HF32TransMode::NEAREST_ZERO);
}

// The order in which the fractals of a result are computed changes only the time that it takes.
void set_traversal(Instruction&) {}

}  // namespace asc_model::cube
