// Takes the shapes, the operands and the settings of the next product.
#include "cube/unit.h"
#include "matmul/state.h"

namespace asc_model::matmul {
namespace {

using AscendC::TPosition;

constexpr int64_t kMostLength = INT32_MAX;
constexpr unsigned kOnChip = only_in(Memory::UB) | only_in(Memory::L1);
constexpr Parameter kGiven{{"the tensor", "tensor"}, 0, Access::Read, kOnChip};

Input input_from(Instruction& instruction, const LocalHandle& tensor, DType dtype) {
    if (tensor.memory == index(Memory::L1)) {
        if (is_served(instruction)) refuse(instruction, "a tensor at TSCM in a mixed kernel");
        return {tensor};
    }
    if (tensor.memory == index(Memory::UB) && !instruction.core.is(CoreKind::Vector)) {
        instruction.fail(Kind::Parameter, "is given a tensor in UB, which a cube core lacks",
                         "Give one in global memory, or make the kernel a mixed one.");
    }
    Snapshot bytes;
    instruction.core.order(Pipe::V, Pipe::MTE3);
    on_pipe(instruction, Pipe::MTE3, [&](Instruction& step) {
        const Operand& all =
            step.bind(kGiven, tensor, dtype, footprint::of_rows({0, tensor.size, 1, 0}));
        bytes.assign(all.data, all.data + tensor.size);
    });
    return {std::move(bytes)};
}

void require_position(const Instruction& instruction, const Type& type, bool is_global) {
    if ((type.pos == TPosition::GM) == is_global) return;
    instruction.fail(Kind::Parameter,
                     concat("is given a ", is_global ? "global" : "local",
                            " tensor for a matrix whose type has the position ", type.pos),
                     "Make the position in its `MatmulType` that of the tensor.");
}

Input input_from(Instruction&, const GlobalHandle& tensor, DType) { return {tensor}; }

template <typename Handle>
Input matrix_from(Instruction& instruction, const Type& type, const Handle& tensor,
                  bool transposed) {
    require_position(instruction, type, std::is_same_v<Handle, GlobalHandle>);
    if (transposed && !type.isTrans && instruction.should_warn(Kind::Parameter)) {
        instruction.warn(Kind::Parameter, "is given a transposed matrix, which its type forbids",
                         concat("Set ", instruction.spell({"ISTRANS", "is_trans"}),
                                " in its `MatmulType`, and tell the host's tiling too."));
    }
    Input input = input_from(instruction, tensor, type.T);
    input.transposed = transposed;
    return input;
}

// The state, for a call after which Iterate starts again.
State& changed(const Instruction& instruction, const MatmulHandle& self) {
    State& state = state_of(instruction, self);
    state.restart();
    return state;
}

template <typename Handle>
void take_bias(Instruction& instruction, MatmulHandle& self, const Handle& tensor) {
    State& state = changed(instruction, self);
    require_enabled(instruction, state.config.enableSetBias, {"enableSetBias", "enable_set_bias"});
    const DType dtype = state.bias_type.T;
    const bool of_floats = dtype == DType::Float32 || dtype == DType::Float16 ||
                           (dtype == DType::BFloat16 && instruction.core.is(Generation::Ascend950));
    const bool is_integer = sum_type(state) == DType::Int32;
    if (is_integer ? dtype != DType::Int32 : !of_floats) {
        instruction.fail(
            Kind::Parameter,
            concat("is given a bias of ", dtype, " for matrices of ", state.left_type.T),
            concat("Give the bias a `MatmulType` of ", is_integer ? "int32" : "float32", "."));
    }
    if (state.tiling.isBias) {
        require_room_in_l1(instruction, state, true);
        state.bias = input_from(instruction, tensor, dtype);
    } else if (instruction.should_warn(Kind::State)) {
        instruction.warn(
            Kind::State, "has no effect, because the tiling has no room for a bias",
            concat("Call ", instruction.spell({"EnableBias(true)", "enable_bias(True)"}),
                   " on the host's tiling."));
    }
}

}  // namespace

void set_whole_shape(Instruction& instruction, MatmulHandle& self, int64_t m, int64_t n,
                     int64_t left_k, int64_t right_k, int64_t result_width) {
    State& state = changed(instruction, self);
    require_enabled(instruction, state.config.enableSetOrgShape,
                    {"enableSetOrgShape", "enable_set_org_shape"});
    state.tiling.M = m;
    state.tiling.N = n;
    state.tiling.Ka = left_k;
    state.tiling.Kb = right_k;
    state.result_width = result_width ? result_width : n;
}

void set_whole_shape(Instruction& instruction, MatmulHandle& self, int64_t m, int64_t n,
                     int64_t k) {
    set_whole_shape(instruction, self, m, n, k, k, 0);
}

void set_share(Instruction& instruction, MatmulHandle& self, int64_t m, int64_t n, int64_t k) {
    State& state = changed(instruction, self);
    require_enabled(instruction, state.config.enableSetTail, {"enableSetTail", "enable_set_tail"});
    const auto set = [&](int32_t& length, Name name, int64_t value) {
        if (value == -1) return;
        instruction.require_range(name, value, 1, kMostLength);
        length = value;
    };
    set(state.tiling.singleCoreM, {"singleCoreM", "single_core_m"}, m);
    set(state.tiling.singleCoreN, {"singleCoreN", "single_core_n"}, n);
    set(state.tiling.singleCoreK, {"singleCoreK", "single_core_k"}, k);
}

void set_left(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
              bool transposed) {
    State& state = changed(instruction, self);
    state.left = matrix_from(instruction, state.left_type, tensor, transposed);
}

void set_left(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
              bool transposed) {
    State& state = changed(instruction, self);
    state.left = matrix_from(instruction, state.left_type, tensor, transposed);
}

void set_left(Instruction& instruction, MatmulHandle& self, Scalar value) {
    changed(instruction, self).left = {value};
}

void set_right(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor,
               bool transposed) {
    State& state = changed(instruction, self);
    state.right = matrix_from(instruction, state.right_type, tensor, transposed);
}

void set_right(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor,
               bool transposed) {
    State& state = changed(instruction, self);
    state.right = matrix_from(instruction, state.right_type, tensor, transposed);
}

void set_right(Instruction& instruction, MatmulHandle& self, Scalar value) {
    changed(instruction, self).right = {value};
}

void set_bias(Instruction& instruction, MatmulHandle& self, const GlobalHandle& tensor) {
    take_bias(instruction, self, tensor);
}

void set_bias(Instruction& instruction, MatmulHandle& self, const LocalHandle& tensor) {
    take_bias(instruction, self, tensor);
}

void clear_bias(Instruction& instruction, MatmulHandle& self) {
    state_of(instruction, self).bias = {};
}

void set_factor(Instruction& instruction, MatmulHandle& self, uint64_t word) {
    state_of(instruction, self).factors = {Scalar(word)};
}

void set_factors(Instruction& instruction, MatmulHandle& self, const GlobalHandle& words) {
    state_of(instruction, self).factors = {words};
}

void set_factors(Instruction& instruction, MatmulHandle& self, const LocalHandle& words) {
    state_of(instruction, self).factors = input_from(instruction, words, DType::UInt64);
}

void set_indices(Instruction& instruction, MatmulHandle& self, const GlobalHandle& indices) {
    require_kernel(instruction, false);
    State& state = changed(instruction, self);
    require_enabled(instruction, state.config.doMultiDataLoad,
                    {"doMultiDataLoad", "do_multi_data_load"});
    if (!state.is_sparse || state.right_type.T != DType::Int8) {
        instruction.fail(Kind::Parameter, "is called on a Matmul whose right matrix is not sparse",
                         "In C++, give that matrix a `SparseMatmulType` of int8.");
    }
    state.indices = {indices};
}

void set_hf32(Instruction& instruction, MatmulHandle& self, bool on, int64_t ties) {
    State& state = state_of(instruction, self);
    state.hf32 = on;
    state.hf32_ties_to_zero = ties != 0;
}

void set_batch(Instruction& instruction, MatmulHandle& self, int64_t left, int64_t right) {
    require_kernel(instruction, false);
    State& state = state_of(instruction, self);
    state.left_batch = left;
    state.right_batch = right;
}

void set_workspace(Instruction& instruction, MatmulHandle& self, GlobalHandle& tensor) {
    state_of(instruction, self).workspace = tensor;
}

void set_workspace(Instruction& instruction, MatmulHandle& self, const void* address) {
    state_of(instruction, self).workspace =
        instruction.core.launch.memory.resolve(reinterpret_cast<uintptr_t>(address));
}

void set_client(Instruction& instruction, MatmulHandle& self, int64_t client) {
    require_kernel(instruction, false);
    // C++ calls it before Init, which starts from the first vector core too.
    if (self.state != kNone) state_of(instruction, self).client = client;
}

int64_t client(Instruction& instruction, MatmulHandle& self) {
    require_kernel(instruction, false);
    return state_of(instruction, self).client;
}

// Only a callback could read the word, and a kernel that has one is refused when it is built.
void keep_for_callbacks(Instruction&, MatmulHandle&) {}

void end(Instruction& instruction, MatmulHandle& self) { changed(instruction, self).tile.reset(); }

}  // namespace asc_model::matmul
