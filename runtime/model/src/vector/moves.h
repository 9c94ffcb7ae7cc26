// What the instructions that only rearrange items share: moving them, and telling the checker.
#pragma once

#include <vector>

#include "simd/rearrangement.h"
#include "vector/unit.h"

namespace asc_model::vector {

// `each_move(visit)` calls `visit(to, from, bytes)` for what the instruction has moved within UB.
// It may run after the behaviour has returned, so it must own all that it uses.
template <typename EachMove>
void note_moves(Instruction& instruction, EachMove each_move) {
    const std::byte* const ub = instruction.core.memory(Memory::UB);
    instruction.list_moves_with([ub, each_move = std::move(each_move)](Instruction::Moves& moves) {
        each_move([&](const std::byte* to, const std::byte* from, int64_t bytes) {
            moves.push_back({{from - ub, from - ub + bytes}, to - from});
        });
    });
}

// The same for `count` items of `bytes`, each from `from(i)` to `to(i)`.
template <typename To, typename From>
void note_items(Instruction& instruction, int64_t count, int64_t bytes, To to, From from) {
    note_moves(instruction, [=, from = std::move(from)](auto visit) {
        for (int64_t i = 0; i < count; ++i) visit(to(i), from(i), bytes);
    });
}

// Moves and notes items that are not contiguous. All are read before any is written.
template <typename To, typename From>
void move_items(Instruction& instruction, int64_t count, int64_t bytes, To to, From from) {
    std::vector<std::byte> items(count * bytes);
    with_width(bytes, [&](auto width) {
        for (int64_t i = 0; i < count; ++i) std::memcpy(&items[i * width], from(i), width);
        for (int64_t i = 0; i < count; ++i) std::memcpy(to(i), &items[i * width], width);
    });
    note_items(instruction, count, bytes, to, std::move(from));
}

// The first element of a source as it is now. It is a copy if a result may overwrite it.
class Original {
public:
    template <typename... Results>
    explicit Original(const Operand& src, const Results&... results) : data_(src.data) {
        if (!(src.extent.overlaps(results.extent) || ...)) return;
        copy_.assign(src.data, src.data + (src.extent.end - src.address));
        data_ = copy_.data();
    }

    const std::byte* data() const { return data_; }

private:
    const std::byte* data_;
    std::vector<std::byte> copy_;
};

// The places of items that lie `stride` bytes apart.
inline auto every(int64_t stride, std::byte* first) {
    return [=](int64_t i) { return first + i * stride; };
}

}  // namespace asc_model::vector
