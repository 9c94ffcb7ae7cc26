// What an operator's inference of dtypes reads and writes.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferDataTypeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    ge::DataType GetInputDataType(size_t index) const { return of(call.inputs.at(index)); }
    ge::DataType GetDynamicInputDataType(size_t declared, size_t item) const {
        return of(call.inputs.at(declared, item));
    }
    ge::DataType GetOptionalInputDataType(size_t declared) const {
        return GetDynamicInputDataType(declared, 0);
    }
    ge::DataType GetRequiredInputDataType(size_t declared) const {
        return GetDynamicInputDataType(declared, 0);
    }
    ge::DataType GetOutputDataType(size_t index) const { return of(call.outputs.at(index)); }
    ge::graphStatus SetOutputDataType(size_t index, ge::DataType dtype) {
        if (!call.outputs.at(index)) return ge::GRAPH_FAILED;
        call.outputs.tensors[index].dtype = dtype;
        return ge::GRAPH_SUCCESS;
    }

private:
    static ge::DataType of(const Tensor* tensor) {
        return tensor ? tensor->dtype : ge::DT_UNDEFINED;
    }
};

}  // namespace gert
