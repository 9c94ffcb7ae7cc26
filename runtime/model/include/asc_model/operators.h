// How a library tells the model's executor of its operators: their host functions and kernels.
#pragma once

#include "asc_model/compiler.h"
#include "exe_graph/runtime/infer_datatype_context.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"

namespace asc_model {

struct HostFunctions {
    ge::graphStatus (*tiling)(gert::TilingContext*) = nullptr;
    ge::graphStatus (*infer_shape)(gert::InferShapeContext*) = nullptr;
    ge::graphStatus (*infer_dtype)(gert::InferDataTypeContext*) = nullptr;
};

// Where one of a kernel's arguments comes from.
struct KernelArgument {
    enum Source { Port, Shapes, Workspace, Tiling, TilingField } source;
    size_t index;  // A port's, among the inputs and then the outputs; or a field's offset.
    size_t offset, bytes;
};

struct OperatorKernel {
    // Of each port. The kernel is for a call that lacks the port if that is DT_UNDEFINED.
    std::vector<ge::DataType> dtypes;
    std::vector<ge::Format> formats;
    bool takes_null;  // It serves a call that lacks any optional port.
    const char* symbol;
    const unsigned char* binary;
    size_t binary_bytes;
    std::vector<KernelArgument> arguments;
};

struct OperatorBinding {
    const char* soc;
    uint32_t family;  // The chip's number in a list of supported ones.
    std::vector<OperatorKernel> kernels;
    std::vector<int> shape_sources;  // For each output, the input that it follows, or -1.
    std::vector<bool> is_zeroed;
    bool launches_when_empty;
};

// While it lives, the operator `name` has these. Of several, each part is the newest one's.
class ASC_MODEL_API OperatorRegistration {
public:
    OperatorRegistration(const char* name, HostFunctions, const OperatorBinding* = nullptr);
    OperatorRegistration(const OperatorRegistration&) = delete;
    ~OperatorRegistration();

    const std::string name;
    const HostFunctions functions;
    const OperatorBinding* const binding;
};

// Says why the host function that this thread is in fails.
ASC_MODEL_API void explain_failure(const char* cause);

}  // namespace asc_model
