// The moves out of L0C: Fixpipe, the DataCopy that takes its parameters from registers, and those.
#include <cstring>

#include "copy/transfer.h"
#include "cube/quantizer.h"
#include "cube/unit.h"
#include "cube/unit_flags.h"

namespace asc_model::cube {
namespace {

using AscendC::CO2Layout;
using AscendC::DataCopyCO12DstParams;
using AscendC::FixpipeConfig;
using AscendC::FixpipeParamsV220;

constexpr int64_t kSumBytes = 4;
constexpr int64_t kLineBytes = kFractalRows * kSumBytes;  // One row of a fractal of L0C.
constexpr Name kColumns{"nSize", "n_size"};

// What either form of the instruction is asked for.
struct Drain {
    int64_t rows, columns;
    int64_t src_stride, dst_stride;
    std::optional<Matrices> row_major;
    bool splits;
    bool relu;
    int64_t unit_flag;
};

// Where the rows of some matrices lie: each is cut into pieces, of which the last may be shorter.
// All numbers but the counts are bytes.
struct Strips {
    int64_t row_bytes;
    int64_t piece, piece_stride;
    Nest::Loop rows, matrices;
    int64_t last_row_stride;  // Of a shorter last piece.

    Footprint footprint(Instruction& instruction) const {
        const int64_t whole = row_bytes / piece;
        return footprint::of_nests(
            instruction, {0, piece, {rows, {whole, piece_stride}, matrices}},
            {whole * piece_stride, row_bytes % piece, {{rows.count, last_row_stride}, matrices}});
    }

    // Calls `visit(bytes, start)` with where each piece of a row lies, and its start in the row.
    template <typename Visit>
    void for_each_piece(int64_t matrix, int64_t row, Visit visit) const {
        int64_t strip = matrix * matrices.stride;
        for (int64_t start = 0; start < row_bytes; start += piece, strip += piece_stride) {
            const int64_t bytes = std::min(piece, row_bytes - start);
            const int64_t at = strip + row * (bytes == piece ? rows.stride : last_row_stride);
            visit(Range{at, at + bytes}, start);
        }
    }
};

Strips source_strips(const Drain& drain) {
    const Matrices matrices = drain.row_major.value_or(Matrices{1, 0, 0});
    return {drain.columns * kSumBytes,
            kLineBytes,
            drain.src_stride * kLineBytes,
            {drain.rows, kLineBytes},
            {matrices.count, matrices.src_stride},
            kLineBytes};
}

Strips target_strips(const Instruction& instruction, const Drain& drain, DType dtype) {
    const int64_t width = size_of(dtype), row_bytes = drain.columns * width;
    if (const auto& matrices = drain.row_major) {
        return {row_bytes,
                row_bytes,
                0,
                {drain.rows, drain.dst_stride * width},
                {matrices->count, matrices->dst_stride * width},
                0};
    }
    const bool splits = drain.splits && dtype == DType::Float32;
    require_multiple(instruction, kColumns, drain.columns, splits ? 8 : kFractalRows);
    // Two fractals of bytes merge into one. One that is left over stays as it is.
    const int64_t piece = splits || width == 1 ? kBlockBytes : kFractalRows * width;
    return {row_bytes,           piece,  drain.dst_stride * kBlockBytes,
            {drain.rows, piece}, {1, 0}, row_bytes % piece};
}

// The Fixpipe reads the rows that pad a fractal too, and drops them.
std::vector<Range> fractals_drained(const Strips& from) {
    std::vector<Range> ranges;
    for (int64_t matrix = 0; matrix < from.matrices.count; ++matrix) {
        from.for_each_piece(matrix, 0, [&](Range first_row, int64_t) {
            ranges.push_back({first_row.begin, first_row.begin + from.rows.count * kLineBytes});
        });
    }
    return ranges;
}

// Calls `visit(matrix, row, values)` with each row of the source, joined.
template <typename Visit>
void for_each_row(const Strips& from, const std::byte* src, Visit visit) {
    std::vector<std::byte> values(round_up(from.row_bytes, kLineBytes));
    for (int64_t matrix = 0; matrix < from.matrices.count; ++matrix) {
        for (int64_t row = 0; row < from.rows.count; ++row) {
            from.for_each_piece(matrix, row, [&](Range bytes, int64_t start) {
                if (bytes.size() == kLineBytes) {
                    std::memcpy(&values[start], src + bytes.begin, kLineBytes);
                } else {
                    std::memcpy(&values[start], src + bytes.begin, bytes.size());
                }
            });
            visit(matrix, row, values.data());
        }
    }
}

// An element depends on its own sum, and on its column's word.
void trace_drain(Instruction& instruction, const Strips& to, const Strips& from,
                 const Operand& sums) {
    instruction.trace_with([=, &sums](std::byte* spoiled, const Operand& read, std::byte* marks) {
        const int64_t width = to.row_bytes * kSumBytes / from.row_bytes;
        const int64_t read_width = size_of(read.dtype);
        const auto spoil = [&](int64_t matrix, int64_t row, const std::byte* causes) {
            to.for_each_piece(matrix, row, [&](Range bytes, int64_t start) {
                for (int64_t i = 0; i < bytes.size(); ++i) {
                    const std::byte* const cause = causes + (start + i) / width * read_width;
                    if (any_marked(cause, read_width))
                        spoiled[bytes.begin + i] = std::byte{Instruction::kMark};
                }
            });
        };
        if (&read == &sums) return for_each_row(from, marks, spoil);
        for (int64_t i = 0; i < to.matrices.count * to.rows.count; ++i) {
            spoil(i / to.rows.count, i % to.rows.count, marks);
        }
    });
}

template <typename Destination>
void run_drain(Instruction& instruction, const Destination& dst, const Tensor& src,
               const Drain& drain, const std::vector<uint64_t>& words) {
    const Strips from = source_strips(drain);
    if (drain.rows == 0 || drain.columns == 0 || from.matrices.count == 0) return;
    const Strips to = target_strips(instruction, drain, dst.dtype);
    instruction.require_range({"dstStride", "dst_stride"}, drain.dst_stride, 1, UINT32_MAX);
    const int64_t pitch = drain.row_major ? drain.dst_stride : drain.columns;
    if (drain.rows > 1 && pitch < drain.columns && instruction.should_warn(Kind::Parameter)) {
        instruction.warn(Kind::Parameter,
                         concat("writes rows of ", drain.columns, " elements only ", pitch,
                                " apart, so that they overlap"),
                         concat("Give ", instruction.spell({"dstStride", "dst_stride"}),
                                " the length of the whole result's rows."));
    }
    const Operand& sums = instruction.bind(src, from.footprint(instruction));
    const Operand& out = instruction.bind(dst, to.footprint(instruction));
    if (drain.unit_flag != 0)
        await_ready_fractals(instruction, sums, fractals_drained(from), drain.unit_flag);

    Quantizer quantize(instruction, dst.dtype, src.dtype, drain.relu, words);
    for_each_row(from, sums.data, [&](int64_t matrix, int64_t row, std::byte* values) {
        const std::byte* const converted = quantize(values, drain.columns);
        to.for_each_piece(matrix, row, [&](Range bytes, int64_t start) {
            copy::store(instruction.core, out, bytes, converted + start);
        });
    });
    trace_drain(instruction, to, from, sums);
}

std::vector<uint64_t> words_in(const Operand& table) {
    std::vector<uint64_t> words(table.extent.size() / sizeof(uint64_t));
    if (!words.empty()) std::memcpy(words.data(), table.data, table.extent.size());
    return words;
}

// Before the 950, a result in L1 is always in fractals of the plain kind.
template <typename Destination>
bool changes_layout(const Instruction& instruction) {
    return std::is_same_v<Destination, GmTensor> || instruction.core.is(Generation::Ascend950);
}

template <typename Destination>
void run_fixpipe(Instruction& instruction, const Destination& dst, const Tensor& src,
                 const Operand* table, const FixpipeParamsV220& params,
                 const FixpipeConfig& config) {
    const Scaling scaling = scaling_of(instruction, params.quantPre, dst.dtype, src.dtype);
    if ((scaling == Scaling::ByColumn) != (table != nullptr)) {
        instruction.fail(Kind::Parameter,
                         concat("is given the mode ", params.quantPre, table ? " and" : " but not",
                                " a factor for each column"),
                         concat("Give ", instruction.spell({"cbufWorkspace", "cbuf_workspace"}),
                                " with a mode whose name starts with V, and only then."));
    }
    if (config.format == CO2Layout::COLUMN_MAJOR) {
        instruction.fail(Kind::Parameter, "cannot make a column-major matrix with these parameters",
                         "Use CFG_ROW_MAJOR or CFG_NZ.");
    }
    const bool changes = changes_layout<Destination>(instruction);
    Drain drain{params.mSize,     params.nSize,   params.srcStride,
                params.dstStride, std::nullopt,   params.isChannelSplit && changes,
                params.reluEn,    params.unitFlag};
    if (config.format == CO2Layout::ROW_MAJOR && changes) {
        drain.row_major = Matrices{params.ndNum, params.srcNdStride * kFractalRows * kLineBytes,
                                   params.dstNdStride};
    }
    // The call sets the registers that a DataCopy would use, and has a barrier of its own.
    Registers& registers = registers_of(instruction);
    if (drain.row_major) registers.matrices = drain.row_major;
    if (scaling == Scaling::ForAll) registers.factor = params.deqScalar;
    if (table || std::is_same_v<Destination, GmTensor>)
        instruction.core.order(Pipe::FIX, Pipe::FIX);
    run_drain(instruction, dst, src, drain,
              table ? words_in(*table)
                    : std::vector(scaling == Scaling::ForAll ? params.nSize : 0, params.deqScalar));
}

template <typename Destination>
void run_copy(Instruction& instruction, const Destination& dst, const Tensor& src,
              const DataCopyCO12DstParams& params) {
    const Registers& registers = registers_of(instruction);
    const bool changes = changes_layout<Destination>(instruction);
    Drain drain{params.mSize,        params.nSize,   params.srcStride,
                params.dstStride,    std::nullopt,   params.channelSplit && changes,
                params.reluPre != 0, params.unitFlag};
    if (params.nz2ndEn && changes) {
        drain.row_major = instruction.read(
            registers.matrices, {"SetFixpipeNz2ndFlag", "asc.set_fixpipe_nz2nd_flag"}, {1, 0, 0});
    }
    std::vector<uint64_t> words;
    const Scaling scaling = scaling_of(instruction, params.quantPre, dst.dtype, src.dtype);
    if (scaling == Scaling::ForAll) {
        constexpr Name kSetter{"SetFixpipePreQuantFlag", "asc.set_fix_pipe_pre_quant_flag"};
        words.assign(params.nSize, instruction.read(registers.factor, kSetter));
    } else if (scaling == Scaling::ByColumn) {
        static constexpr Parameter kTable{
            {"quantPre", "quant_pre"}, Parameter::kNoArgument, Access::Read, only_in(Memory::FB)};
        const LocalHandle table = instruction.read(registers.column_factors,
                                                   {"SetFixPipeConfig", "asc.set_fix_pipe_config"});
        const Footprint all = footprint::elements({instruction, DType::UInt64}, params.nSize);
        words = registers.column_factors
                    ? words_in(instruction.bind(kTable, table, DType::UInt64, all))
                    : std::vector<uint64_t>(params.nSize);
    }
    run_drain(instruction, dst, src, drain, words);
}

}  // namespace

void fixpipe(Instruction& instruction, const GmTensor& dst, const Tensor& src,
             const FixpipeParamsV220& params, const FixpipeConfig& config) {
    run_fixpipe(instruction, dst, src, nullptr, params, config);
}

void fixpipe(Instruction& instruction, const Tensor& dst, const Tensor& src,
             const FixpipeParamsV220& params, const FixpipeConfig& config) {
    run_fixpipe(instruction, dst, src, nullptr, params, config);
}

void fixpipe(Instruction& instruction, const GmTensor& dst, const Tensor& src, const Operand& table,
             const FixpipeParamsV220& params, const FixpipeConfig& config) {
    run_fixpipe(instruction, dst, src, &table, params, config);
}

void fixpipe(Instruction& instruction, const Tensor& dst, const Tensor& src, const Operand& table,
             const FixpipeParamsV220& params, const FixpipeConfig& config) {
    run_fixpipe(instruction, dst, src, &table, params, config);
}

void copy_result(Instruction& instruction, const GmTensor& dst, const Tensor& src,
                 const DataCopyCO12DstParams& params) {
    run_copy(instruction, dst, src, params);
}

void copy_result(Instruction& instruction, const Tensor& dst, const Tensor& src,
                 const DataCopyCO12DstParams& params) {
    run_copy(instruction, dst, src, params);
}

void set_column_factors(Instruction& instruction, const LocalHandle& table, bool clears_flags) {
    if (table.memory == index(Memory::FB)) {
        registers_of(instruction).column_factors = table;
    } else if (!clears_flags) {  // To clear them, any tensor will do.
        instruction.fail(Kind::Parameter, "is given factors that are not in the Fixpipe buffer",
                         "Copy them from L1 to a tensor at the position C2PIPE2GM.");
    }
    if (clears_flags) registers_of(instruction).handed_over.reset();
}

void set_column_factors(Instruction& instruction, const LocalHandle& table, bool clears_flags,
                        bool for_relu) {
    instruction.require_range({"setRelu", "set_relu"}, for_relu, 0, 0);
    set_column_factors(instruction, table, clears_flags);
}

void set_factor(Instruction& instruction, uint64_t word) {
    registers_of(instruction).factor = word;
}

void set_matrices(Instruction& instruction, int64_t count, int64_t src_stride, int64_t dst_stride) {
    if (!instruction.core.is(Generation::Ascend950)) {
        instruction.require_range({"srcNdStride", "src_nd_stride"}, src_stride, 0, 512);
        instruction.require_range({"dstNdStride", "dst_nd_stride"}, dst_stride, 0, UINT16_MAX);
        src_stride *= kFractalRows;
    }
    registers_of(instruction).matrices = Matrices{count, src_stride * kLineBytes, dst_stride};
}

}  // namespace asc_model::cube
