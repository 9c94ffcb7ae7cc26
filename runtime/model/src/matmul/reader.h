// Reads what a Matmul has been given.
#pragma once

#include <cstring>

#include "matmul/placement.h"

namespace asc_model::matmul {

// The bytes of an input, wherever it lies.
class Reader {
public:
    Reader(Instruction& step, const Parameter& parameter, const Input& input, DType dtype,
           const Nest& nest)
        : dtype_(dtype) {
        const Footprint footprint = footprint::of_nest(step, nest);
        if (const auto* global = std::get_if<GlobalHandle>(&input.place)) {
            operand_ = &step.bind(parameter, *global, dtype, footprint);
            data_ = operand_->data;
        } else if (const auto* local = std::get_if<LocalHandle>(&input.place)) {
            data_ = step.bind(parameter, *local, dtype, footprint).data;
        } else if (const auto* bytes = std::get_if<Snapshot>(&input.place)) {
            data_ = bytes->data();
            const int64_t end = footprint.rows.extent().end;
            if (end <= static_cast<int64_t>(bytes->size())) return;
            step.fail(Kind::OutOfBounds,
                      concat("reads ", end, " bytes of ", step.name_of(parameter),
                             ", but the tensor that was given for it has ", bytes->size()),
                      concat("Give a larger tensor, or its own shape to ",
                             step.spell({"SetOrgShape", "set_org_shape"}), "."));
        } else if (const auto* value = std::get_if<Scalar>(&input.place)) {
            value_ = value;
        } else {
            step.fail(Kind::State,
                      concat("has not been given the matrix ", step.name_of(parameter)),
                      concat("Call ", step.spell({"SetTensorA", "set_tensor_a"}), " and ",
                             step.spell({"SetTensorB", "set_tensor_b"}), " first."));
        }
    }

    // They last until the next call.
    const std::byte* elements(int64_t first, int64_t count) {
        const int64_t start = bounded_bytes(dtype_, first), width = size_of(dtype_);
        if (data_) return data_ + start;
        spare_.resize(count * width);
        if (operand_)
            operand_->read({start, start + ceil_div(count * bits_of(dtype_), 8)}, spare_.data());
        for (int64_t i = 0; value_ && i < count; ++i)
            std::memcpy(&spare_[i * width], &value_->bits, width);
        return spare_.data();
    }

    void prefetch(int64_t first, int64_t count) const {
        if (!data_) return;
        const std::byte* const start = data_ + bytes_of(dtype_, first);
        for (int64_t at = 0; at < bytes_of(dtype_, count) + kCacheLineBytes;
             at += kCacheLineBytes) {
            __builtin_prefetch(start + at);
            asm volatile("");  // GCC drops a loop that does nothing else.
        }
    }

private:
    DType dtype_;
    const std::byte* data_ = nullptr;
    const Operand* operand_ = nullptr;
    const Scalar* value_ = nullptr;
    std::vector<std::byte> spare_;
};

inline Pipe pipe_for(const Instruction& instruction, const Input& input) {
    if (is_served(instruction)) return kServer;
    return std::holds_alternative<LocalHandle>(input.place) ? Pipe::MTE1 : Pipe::MTE2;
}

// Reads a part of a row, such as the bias of a block's columns.
template <typename Use>
void read_row(const Instruction& instruction, const Parameter& parameter, const Input& input,
              DType dtype, Span columns, Use use) {
    on_pipe(instruction, pipe_for(instruction, input), [&](Instruction& step) {
        Reader reader(step, parameter, input, dtype, nest_of({0, 0}, dtype, {0, 1}, columns));
        use(reader.elements(columns.first, columns.count));
    });
}

}  // namespace asc_model::matmul
