// What all of an operator's host functions may ask about a call.
#pragma once

#include <string>
#include <vector>

#include "exe_graph/runtime/tensor.h"

namespace gert {

// The tensors that stand for one declared input or output: none, one, or a list's.
struct AnchorInstanceInfo {
    size_t GetInstanceStart() const { return start; }
    size_t GetInstanceNum() const { return count; }

    size_t start = 0, count = 0;
};

}  // namespace gert

namespace asc_model {

// A call's inputs, or its outputs. Each lookup gives null for what is not there.
struct CallTensors {
    const gert::Tensor* at(size_t index) const {
        return index < tensors.size() ? &tensors[index] : nullptr;
    }
    const gert::AnchorInstanceInfo* port(size_t index) const {
        return index < ports.size() ? &ports[index] : nullptr;
    }
    const gert::Tensor* at(size_t declared, size_t item) const {
        const gert::AnchorInstanceInfo* const found = port(declared);
        return found && item < found->count ? at(found->start + item) : nullptr;
    }

    std::vector<gert::Tensor> tensors;
    std::vector<gert::AnchorInstanceInfo> ports;
};

struct OperatorCall {
    std::string name;
    CallTensors inputs, outputs;
    gert::RuntimeAttrs attributes;
};

}  // namespace asc_model

namespace gert {

// An `index` counts the tensors that were given. A `declared` one counts the definition's inputs.
class ExtendedKernelContext {
public:
    explicit ExtendedKernelContext(asc_model::OperatorCall call) : call(std::move(call)) {}

    const char* GetNodeType() const { return call.name.c_str(); }
    const char* GetNodeName() const { return call.name.c_str(); }
    const RuntimeAttrs* GetAttrs() const { return &call.attributes; }
    size_t GetComputeNodeInputNum() const { return call.inputs.tensors.size(); }
    size_t GetComputeNodeOutputNum() const { return call.outputs.tensors.size(); }
    const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t declared) const {
        return call.inputs.port(declared);
    }
    const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t declared) const {
        return call.outputs.port(declared);
    }

    const Tensor* GetInputTensor(size_t index) const { return call.inputs.at(index); }
    const Tensor* GetDynamicInputTensor(size_t declared, size_t item) const {
        return call.inputs.at(declared, item);
    }
    const Tensor* GetOptionalInputTensor(size_t declared) const {
        return call.inputs.at(declared, 0);
    }
    const Tensor* GetRequiredInputTensor(size_t declared) const {
        return call.inputs.at(declared, 0);
    }

    using Desc = CompileTimeTensorDesc;
    const Desc* GetInputDesc(size_t index) const { return call.inputs.at(index); }
    const Desc* GetDynamicInputDesc(size_t declared, size_t item) const {
        return call.inputs.at(declared, item);
    }
    const Desc* GetOptionalInputDesc(size_t declared) const { return call.inputs.at(declared, 0); }
    const Desc* GetRequiredInputDesc(size_t declared) const { return call.inputs.at(declared, 0); }
    const Desc* GetOutputDesc(size_t index) const { return call.outputs.at(index); }

    asc_model::OperatorCall call;
};

}  // namespace gert
