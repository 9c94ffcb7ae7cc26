// The parts of an AI core: its pipes and its memories.
#pragma once

#include <cstdint>

namespace asc_model {

inline constexpr int64_t kBlockBytes = 32;
inline constexpr int64_t kRepeatBytes = 256;
inline constexpr int64_t kCacheLineBytes = 64;

enum class Pipe : uint8_t { S, V, M, MTE1, MTE2, MTE3, FIX };
inline constexpr int kPipes = 7;

struct PipePair {
    Pipe from;
    Pipe to;
};

// GM comes last, so that the memories of a core index an array.
enum class Memory : uint8_t { UB, L1, L0A, L0B, L0C, BT, FB, GM };
inline constexpr int kLocalMemories = 7;

constexpr int index(Pipe pipe) { return static_cast<int>(pipe); }
constexpr int index(Memory memory) { return static_cast<int>(memory); }

constexpr const char* name_of(Pipe pipe) {
    constexpr const char* names[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX"};
    return names[index(pipe)];
}

constexpr const char* name_of(Memory memory) {
    constexpr const char* names[] = {"UB", "L1", "L0A", "L0B", "L0C", "BT", "FB", "GM"};
    return names[index(memory)];
}

constexpr int64_t ceil_div(int64_t value, int64_t unit) { return (value + unit - 1) / unit; }
constexpr int64_t round_up(int64_t value, int64_t unit) { return ceil_div(value, unit) * unit; }

// An offset beyond every memory is as wrong as a greater one, and sums of these cannot overflow.
constexpr int64_t bounded_offset(int64_t offset) {
    constexpr int64_t limit = int64_t{1} << 52;
    return offset > limit ? limit : offset < -limit ? -limit : offset;
}

// How a write to global memory is combined with what is there.
enum class AtomicOp : uint8_t { None, Add, Max, Min };

// The bytes from `begin` up to, and without, `end`.
struct Range {
    int64_t begin;
    int64_t end;

    constexpr int64_t size() const { return end - begin; }
    constexpr bool empty() const { return end <= begin; }
    constexpr bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
    constexpr bool overlaps(Range other) const { return !clipped(other).empty(); }
    constexpr Range shifted(int64_t by) const { return {begin + by, end + by}; }
    constexpr Range clipped(Range to) const {
        return {begin > to.begin ? begin : to.begin, end < to.end ? end : to.end};
    }
    // The least range that holds both.
    constexpr Range hull(Range other) const {
        if (empty()) return other;
        return {begin < other.begin ? begin : other.begin, end > other.end ? end : other.end};
    }
};

}  // namespace asc_model
