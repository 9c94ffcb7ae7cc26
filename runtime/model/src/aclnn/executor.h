// One call of an operator, from its first phase to its second.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "aclnn/arguments.h"
#include "asc_model/chip_table.h"
#include "asc_model/operators.h"

namespace asc_model::aclnn {

// What the caller gave for one declared input or output.
struct Port {
    std::string name;
    bool is_dynamic = false;
    bool takes_strides = false;
    bool is_in_place = false;
    std::vector<aclTensor> tensors;   // Copies, so the caller's need not outlive the first phase.
    std::optional<Values> on_host;    // Those of its one tensor, if that is a scalar or an array.
    int dtype_source = -1;            // The input whose dtype those are converted to.
    aclTensor* gets_shape = nullptr;  // The caller's, if the kernel decides its shape.
};

// The tables of the generated code, as CANN lays them out.
struct Description {
    ge::DataType dtype;
    ge::Format format;
};
struct Combination {
    const Description* inputs;
    size_t input_count;
    const Description* outputs;
    size_t output_count;
};
struct ChipSupport {
    const Combination* combinations;
    size_t count;
};
struct Support {
    const ChipSupport* chips;
    size_t count;
};

// What the first phase decides.
struct Plan {
    const OperatorBinding* binding;
    const OperatorKernel* kernel;
    const Chip* chip;
    uint32_t blocks;  // 0 if there is nothing to compute.
    uint64_t key, workspace;
    bool zeroes_outputs;
    std::vector<char> tiling;
};

struct Executor;

// Stands for a call's strided inputs.
struct OwnedList : aclTensorList {
    Executor* owner = nullptr;
    aclOpExecutor* handle = nullptr;
};

struct Executor {
    std::string name;
    std::vector<Port> ports;
    size_t inputs = 0;
    gert::RuntimeAttrs attributes;
    const Support* support = nullptr;
    const uint32_t* families = nullptr;
    bool has_strict_formats = false;
    bool is_repeatable = false;
    std::optional<Plan> plan;

    // AutoContiguous. The handles of both copies are the call's own.
    OwnedList strided;
    std::vector<Port> ungathered;  // The ports as they were, once `ports` has the copies.
    aclOpExecutor *gather = nullptr, *scatter = nullptr;
    size_t gather_bytes = 0;

    Port& input(size_t index) { return ports.at(index); }
    Port& output(size_t index) { return ports.at(inputs + index); }
};

// Checks the arguments, infers the outputs, chooses the kernel and tiles.
Plan plan(Executor&);
void launch(const Executor&, aclrtStream, void* workspace);

// Runs `use` on a live executor. If that fails in the first phase, the executor is destroyed.
aclnnStatus with_executor(void* handle, const std::function<void(Executor&)>& use) noexcept;

struct Registered {
    HostFunctions functions;
    const OperatorBinding* binding = nullptr;
};
Registered find_operator(const std::string& name);

}  // namespace asc_model::aclnn
