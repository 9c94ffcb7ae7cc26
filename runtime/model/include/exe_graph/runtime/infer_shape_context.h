// What an operator's inference of shapes reads and writes.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
public:
    using ExtendedKernelContext::ExtendedKernelContext;

    const Shape* GetInputShape(size_t index) const { return of(call.inputs.at(index)); }
    const Shape* GetDynamicInputShape(size_t declared, size_t item) const {
        return of(call.inputs.at(declared, item));
    }
    const Shape* GetOptionalInputShape(size_t declared) const {
        return GetDynamicInputShape(declared, 0);
    }
    const Shape* GetRequiredInputShape(size_t declared) const {
        return GetDynamicInputShape(declared, 0);
    }
    // It starts as the shape that the caller gave.
    Shape* GetOutputShape(size_t index) { return const_cast<Shape*>(of(call.outputs.at(index))); }

private:
    static const Shape* of(const Tensor* tensor) {
        return tensor ? &tensor->shape.origin : nullptr;
    }
};

// Only a graph infers ranges of shapes, so the model never makes one.
class InferShapeRangeContext;

}  // namespace gert
