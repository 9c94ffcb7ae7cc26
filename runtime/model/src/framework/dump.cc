// DumpTensor, and the other ways to see what a tensor holds.
#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include "framework/shape.h"
#include "instruction/scalar.h"
#include "machine/core.h"

namespace asc_model::dump {
namespace {

constexpr Parameter kArgument{{"tensor", "tensor"}, 0};
constexpr Parameter kSelf{{"the tensor", "the tensor"}, Parameter::kSelf};
constexpr int64_t kMaxElements = 1 << 24;  // More is a mistake, and would fill the host's memory.

// A bounded view that the checker is not shown: to look at unwritten bytes is what a dump is for.
class Peek {
    Instruction record_;

public:
    template <typename Handle>
    Peek(const Instruction& call, const Parameter& parameter, const Handle& tensor, DType dtype,
         int64_t count)
        : record_(call.core, call.api, call.site),
          count(count),
          operand(record_.bind(parameter, tensor, dtype,
                               footprint::of_rows({0, (count * bits_of(dtype) + 7) / 8, 1, 0}))) {
        if (is_opaque(dtype)) call.fail_dtype(dtype);
    }

    std::string operator[](int64_t index) const {
        if (index >= count) return "-";
        Scalar value;
        value.dtype = operand.dtype == DType::Int4 ? DType::Int8 : operand.dtype;
        const int64_t at = bytes_of(operand.dtype, index);
        operand.read({at, at + size_of(value.dtype)}, reinterpret_cast<std::byte*>(&value.bits));
        if (operand.dtype == DType::Int4)
            return std::to_string(static_cast<int8_t>(value.bits << (index % 2 ? 0 : 4)) >> 4);
        return text_of(value);
    }

    const int64_t count;
    const Operand& operand;
};

template <typename... Values>
std::string formatted(const char* format, Values... values) {
    char text[32];
    std::snprintf(text, sizeof text, format, values...);
    return text;
}

void print_heading(Instruction& instruction, const Peek& peek, int64_t label) {
    instruction.require_range({"dumpSize", "dump_size"}, peek.count, 0, kMaxElements);
    instruction.core.notify({Sync::Step::Drain});
    instruction.core.output +=
        concat("DumpTensor: desc=", label, ", addr=", formatted("0x%" PRIx64, peek.operand.address),
               ", data_type=", peek.operand.dtype, ", position=", peek.operand.memory,
               ", dump_size=", peek.count, "\n");
}

void print_flat(Instruction& instruction, const Peek& peek, int64_t label) {
    print_heading(instruction, peek, label);
    std::string& output = instruction.core.output;
    output += '[';
    for (int64_t i = 0; i < peek.count; ++i) output += concat(i ? ", " : "", peek[i]);
    output += "]\n";
}

// Prints the part that starts at the element `next`, and moves `next` past it.
void print_nested(std::string& output, const Peek& peek, const uint32_t* lengths, int rank,
                  int64_t& next) {
    if (rank == 0) {
        output += peek[next++];
        return;
    }
    output += '[';
    for (uint32_t i = 0; i < *lengths; ++i) {
        if (i > 0) output += rank > 1 ? ",\n" : ",";
        print_nested(output, peek, lengths + 1, rank - 1, next);
    }
    output += ']';
}

void print_shaped(Instruction& instruction, const Peek& peek, int64_t label,
                  const ShapeHandle& info) {
    const auto size = static_cast<int64_t>(shape::size(instruction, info));
    if (info.shapeDim == 0) return print_flat(instruction, peek, label);
    std::string lengths;
    for (int i = 0; i < info.shapeDim; ++i) {
        instruction.require_range({"shapeInfo", "shape_info"}, info.shape[i], 1, kMaxElements);
        lengths += concat(i ? ", " : "", int64_t{info.shape[i]});
    }
    instruction.require_range({"shapeInfo", "shape_info"}, size, 1, kMaxElements);
    print_heading(instruction, peek, label);
    std::string& output = instruction.core.output;
    if (size != peek.count) {
        output += concat("shape is [", lengths, "], dumpSize is ", peek.count, ", dumpSize is ",
                         peek.count > size ? "greater" : "less", " than shapeSize.\n");
    }
    int64_t next = 0;
    print_nested(output, peek, info.shape, info.shapeDim, next);
    output += '\n';
}

template <typename Handle>
void print_from(Instruction& instruction, Handle tensor, int64_t label, int64_t offset,
                int64_t count, DType dtype) {
    tensor.address += bytes_of(dtype, offset);
    print_flat(instruction, {instruction, kArgument, tensor, dtype, count}, label);
}

}  // namespace

void flat(Instruction& instruction, const LocalHandle& tensor, int64_t label, int64_t count,
          DType dtype) {
    print_from(instruction, tensor, label, 0, count, dtype);
}

void flat(Instruction& instruction, const GlobalHandle& tensor, int64_t label, int64_t count,
          DType dtype) {
    print_from(instruction, tensor, label, 0, count, dtype);
}

void from_offset(Instruction& instruction, const LocalHandle& tensor, int64_t label, int64_t offset,
                 int64_t count, DType dtype) {
    print_from(instruction, tensor, label, offset, count, dtype);
}

void from_offset(Instruction& instruction, const GlobalHandle& tensor, int64_t label,
                 int64_t offset, int64_t count, DType dtype) {
    print_from(instruction, tensor, label, offset, count, dtype);
}

void shaped(Instruction& instruction, const LocalHandle& tensor, int64_t label, int64_t count,
            const ShapeHandle& info, DType dtype) {
    print_shaped(instruction, {instruction, kArgument, tensor, dtype, count}, label, info);
}

void shaped(Instruction& instruction, const GlobalHandle& tensor, int64_t label, int64_t count,
            const ShapeHandle& info, DType dtype) {
    print_shaped(instruction, {instruction, kArgument, tensor, dtype, count}, label, info);
}

void print(Instruction& instruction, const LocalHandle& self, int64_t count, DType dtype) {
    const Peek peek(instruction, kSelf, self, dtype, count);
    const int64_t per_line = kBlockBytes * 8 / bits_of(dtype);
    std::string& output = instruction.core.output;
    for (int64_t start = 0; start < count; start += per_line) {
        output += formatted("%04" PRId64 ":", start);
        for (int64_t i = start; i < std::min(start + per_line, count); ++i) output += ' ' + peek[i];
        output += '\n';
    }
}

void print(Instruction& instruction, const LocalHandle& self, DType dtype) {
    print(instruction, self, self.size * 8 / bits_of(dtype), dtype);
}

int64_t to_file(Instruction& instruction, const LocalHandle& self, const char* path) {
    const Peek bytes(instruction, kSelf, self, DType::UInt8, self.size);
    std::FILE* const file = std::fopen(path, "wb");
    if (!file) return -1;
    const auto size = static_cast<size_t>(bytes.count);
    const bool written = std::fwrite(bytes.operand.data, 1, size, file) == size;
    return std::fclose(file) == 0 && written ? 0 : -1;
}

}  // namespace asc_model::dump
