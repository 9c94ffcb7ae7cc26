// Counts the bytes that wait in the workspace, and copies them to UB.
#include "matmul/workspace.h"

namespace asc_model::matmul {
namespace {

constexpr Parameter kCacheRead{{"workspace", "workspace"}, Parameter::kNoArgument};
constexpr Parameter kFetched[] = {
    {{"c", "tensor"}, 0, Access::Write, only_in(Memory::UB)},
    {{"co2Local", "optional_tensor"}, 1, Access::Write, only_in(Memory::UB)}};

}  // namespace

GlobalHandle start_caching(const Instruction& instruction, State& state, int64_t bytes) {
    if (!state.workspace) {
        instruction.fail(
            Kind::State, "has no workspace for its results",
            concat("Call ", instruction.spell({"SetWorkspace", "set_workspace"}), " first."));
    }
    state.cached = bytes;
    state.taken = 0;
    return *state.workspace;
}

GlobalHandle next_cached(const Instruction& instruction, State& state, int64_t bytes) {
    if (state.taken + bytes > state.cached) {
        instruction.fail(
            Kind::Deadlock, "waits for a result that the cube core was not asked for",
            concat("Take each result once, after ", instruction.spell({"Iterate", "iterate"}),
                   " or ", instruction.spell({"IterateNBatch", "iterate_n_batch"}),
                   " with `sync` false."));
    }
    await_reply(instruction.core);
    GlobalHandle next = *state.workspace;
    next.address += state.taken;
    next.size = bytes;
    state.taken += bytes;
    return next;
}

void fetch(const Instruction& instruction, const State& state, const LocalHandle& to, int position,
           const GlobalHandle& from, int64_t bytes) {
    instruction.core.order(Pipe::MTE2, Pipe::MTE2);
    on_pipe(instruction, Pipe::MTE2, [&](Instruction& step) {
        const Footprint all = footprint::of_rows({0, bytes, 1, 0});
        const Operand& src = step.bind(kCacheRead, from, state.result_type.T, all);
        src.read({0, bytes}, step.bind(kFetched[position], to, state.result_type.T, all).data);
    });
}

}  // namespace asc_model::matmul
