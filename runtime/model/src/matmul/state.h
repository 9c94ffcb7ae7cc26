// What a Matmul has been told, and where the work for it runs.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "asc_model/api_names.h"
#include "asc_model/matmul.h"
#include "cube/product.h"
#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::matmul {

using Type = MatmulHandle::Type;

// The bytes that a tensor in UB had when it was given. On the chip they go to the workspace.
using Snapshot = std::vector<std::byte>;

struct Input {
    // A LocalHandle is in L1. A Scalar is the value of every element.
    std::variant<std::monostate, GlobalHandle, LocalHandle, Snapshot, Scalar> place;
    bool transposed = false;

    explicit operator bool() const { return place.index() != 0; }
};

// The indices from `first` on.
struct Span {
    int64_t first, count;
};

// Some rows and columns of the result, and the terms of their sums.
struct Block {
    Span rows, columns, terms;
};

// A block's sums, as L0C would hold them: float32 or int32.
struct Sums {
    cube::Workspace space;
    float* values = nullptr;
    int64_t rows = 0, columns = 0, stride = 0;

    // Gives it the shape of a block, and zeros.
    void reset(const Block&);
    std::byte* row(int64_t i) { return reinterpret_cast<std::byte*>(&values[i * stride]); }
};

// Which of a block's cores make each call together, for one product.
enum class Team {
    None,
    Sharing,     // Both vector cores, since they share both operands. The first one's words count.
    TwoMasters,  // The cube core too. Its words count, and the others only say when.
};

struct State {
    Type left_type, right_type, result_type, bias_type;
    MatmulConfig config;
    TCubeTiling tiling;    // With the shapes that have been set since.
    int64_t result_width;  // The columns of the whole result.
    int64_t left_batch, right_batch;

    Input left = {}, right = {}, bias = {}, factors = {};
    Input indices = {};  // Of a right matrix that holds two of every four terms.
    bool is_sparse = false;
    Team team = Team::None;
    int number = 0;  // Among the core's objects.
    Policy policy = Policy::Plain;
    bool hf32 = false, hf32_ties_to_zero = false;
    int64_t client = 0;
    std::optional<GlobalHandle> workspace = {};

    int64_t turn = 0;                // The calls of Iterate since the last change.
    std::optional<Block> tile = {};  // What the last of them computed.
    Sums sums = {};
    int64_t cached = 0, taken = 0;  // The bytes that wait in the workspace, and those handed over.
    int64_t awaited = 0;            // The calls that a wait is still to follow.

    void restart() { turn = 0; }
    bool is_triangle() const {
        return policy == Policy::UpperTriangle || policy == Policy::LowerTriangle;
    }
};

inline DType sum_type(const State& state) {
    const DType dtype = state.left_type.T;
    return dtype == DType::Int8 || dtype == DType::Int4 ? DType::Int32 : DType::Float32;
}

// Stops the kernel if the object has no tiling yet.
State& state_of(const Instruction&, const MatmulHandle&);

// A tiling may allow a bias that is never given, so its room counts only once there is one.
void require_room_in_l1(const Instruction&, const State&, bool with_bias);

// Stops the kernel if the config has turned a call off.
void require_enabled(const Instruction&, bool enabled, Name field);

[[noreturn]] void refuse(const Instruction&, const std::string& feature);

// Whether this is a vector core, which its cube core serves.
inline bool is_served(const Instruction& instruction) {
    return !instruction.core.is(CoreKind::Cube);
}

// Stops the kernel unless the call is made in the kind of kernel that has it.
void require_kernel(const Instruction&, bool served);

// Stops the kernel unless the share is one tile, which is all that L0C keeps between calls.
void require_one_tile(const Instruction&, const State&);

// For the checker, the cube core's work is on a pipe that a vector core does not have.
inline constexpr Pipe kServer = Pipe::FIX;

// A request goes out through MTE3, after the copies before it, and the server takes them in turn.
inline void send_request(Core& core) {
    core.order(Pipe::MTE3, kServer);
    core.order(kServer, kServer);
}

inline void await_reply(Core& core) { core.order(kServer, Pipe::S); }

// Ends a request: at once, or at a later wait, or never.
inline void finish_request(const Instruction& instruction, State& state, bool sync, bool awaited) {
    if (!is_served(instruction)) return;
    if (sync) await_reply(instruction.core);
    state.awaited += !sync && awaited;
}

// Runs a part of a call as an instruction of its own.
template <typename Body>
void on_pipe(const Instruction& call, Pipe pipe, Body body) {
    Instruction step(call.core, call.api, call.site);
    step.pipe = pipe;
    body(step);
    if (call.core.registers.scalar.watching) scalar::check_watches(step);
    call.core.notify(step);
}

}  // namespace asc_model::matmul
