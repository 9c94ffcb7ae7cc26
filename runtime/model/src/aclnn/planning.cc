// The first phase of a call: checks its arguments, infers its outputs, finds its kernel, and tiles.
#include <algorithm>
#include <utility>

#include "aclnn/executor.h"
#include "aclnn/status.h"
#include "machine/chip.h"

namespace asc_model::aclnn {
namespace {

constexpr uint64_t kWorkspaceAlignment = 32;

thread_local std::string explanation;

// Unless the operator is strict, these only name the axes of a plain array.
ge::Format plain(const Executor& call, ge::Format format) {
    constexpr ge::Format kPlain[] = {ge::FORMAT_NCHW, ge::FORMAT_NHWC, ge::FORMAT_DHWCN,
                                     ge::FORMAT_NCDHW, ge::FORMAT_NCL};
    const bool is_plain = std::count(std::begin(kPlain), std::end(kPlain), format);
    return is_plain && !call.has_strict_formats ? ge::FORMAT_ND : format;
}

bool fits(const Executor& call, const Port& port, Description wanted) {
    return std::all_of(port.tensors.begin(), port.tensors.end(), [&](const aclTensor& each) {
        return each.dtype == wanted.dtype && plain(call, each.format) == plain(call, wanted.format);
    });
}

std::string text_of(Description described) {
    const bool is_plain = described.format == ge::FORMAT_ND;
    return concat(kind_of(described.dtype).name, is_plain ? "" : " ",
                  is_plain ? "" : kind_of(described.format).name);
}

void convert_scalars(Executor& call) {
    for (Port& port : call.ports) {
        if (port.dtype_source < 0 || call.input(port.dtype_source).tensors.empty()) continue;
        port.tensors[0].dtype = call.input(port.dtype_source).tensors[0].dtype;
        port.on_host = port.on_host->as(port.tensors[0].dtype);
    }
}

void check_memory(const Executor& call) {
    for (size_t i = 0; i < call.ports.size(); ++i) {
        const Port& port = call.ports[i];
        const bool is_gathered = call.gather && (i < call.inputs || port.is_in_place);
        for (const aclTensor& each : port.tensors) {
            if (!port.on_host && each.size() > 0) given(each.storage, "the data of " + port.name);
            if (each.is_contiguous() || port.takes_strides || is_gathered) continue;
            refuse(port.name, " has the strides ", aclnn::text_of(each.strides),
                   ", and is not contiguous. Pass a contiguous copy, or give an input "
                   "AutoContiguous.");
        }
    }
}

void check_support(const Executor& call, const OperatorBinding& binding) {
    const uint32_t* const end = call.families + given(call.support, "the list of chips").count;
    const uint32_t* const family = std::find(call.families, end, binding.family);
    if (family == end)
        refuse("it is not defined for the ", binding.soc, ". Add that chip's config.");
    const ChipSupport& support = call.support->chips[family - call.families];
    std::string offered, passed;
    for (size_t row = 0; row < support.count; ++row) {
        const Combination& each = support.combinations[row];
        bool is_match = true;
        std::string text;
        for (size_t i = 0; i < call.ports.size(); ++i) {
            const Description wanted =
                i < call.inputs ? each.inputs[i] : each.outputs[i - call.inputs];
            is_match &= fits(call, call.ports[i], wanted);
            if (!call.ports[i].tensors.empty())
                text += (text.empty() ? "" : ", ") + text_of(wanted);
        }
        if (is_match) return;
        offered += "\n  " + text;
    }
    for (const Port& port : call.ports)
        for (const aclTensor& each : port.tensors)
            passed += concat(passed.empty() ? "" : ", ", port.name, ": ",
                             text_of({each.dtype, each.format}));
    refuse("it does not take ", passed, ". Pass one of these combinations:", offered);
}

gert::Shape shape_of(const Dims& dims) {
    gert::Shape shape;
    for (const int64_t dim : dims) shape.AppendDim(dim);
    return shape;
}

OperatorCall describe(const Executor& call) {
    OperatorCall result{call.name, {}, {}, call.attributes};
    for (size_t i = 0; i < call.ports.size(); ++i) {
        const Port& port = call.ports[i];
        CallTensors& side = i < call.inputs ? result.inputs : result.outputs;
        side.ports.push_back({side.tensors.size(), port.tensors.size()});
        for (const aclTensor& each : port.tensors) {
            gert::Tensor& tensor = side.tensors.emplace_back();
            tensor.dtype = each.dtype;
            tensor.format = plain(call, each.format);
            const bool is_tiled = tensor.format != ge::FORMAT_ND && each.is_contiguous();
            tensor.shape = {shape_of(each.shape),
                            shape_of(is_tiled ? each.storage_shape : each.shape)};
            tensor.host_values = port.on_host ? port.on_host->bytes.data() : nullptr;
        }
    }
    return result;
}

template <typename Context>
void run(ge::graphStatus (*function)(Context*), Context& context, aclnnStatus code,
         const char* name) {
    explanation.clear();
    if (!function || function(&context) == ge::GRAPH_SUCCESS) return;
    // A function that says why has refused the caller's arguments.
    if (!explanation.empty()) refuse(explanation);
    throw Failure(code, concat("its ", name, " function has failed for these arguments."));
}

// A kernel would overrun an output that is smaller than it expects.
void check_outputs(Executor& call, const Registered& found) {
    gert::InferShapeContext shapes(describe(call));
    gert::InferDataTypeContext dtypes(shapes.call);
    run(found.functions.infer_shape, shapes, ACLNN_ERR_INNER_INFERSHAPE_ERROR, "InferShape");
    run(found.functions.infer_dtype, dtypes, ACLNN_ERR_INNER_INFERSHAPE_ERROR, "InferDataType");
    for (size_t i = 0; i < call.ports.size() - call.inputs; ++i) {
        const Port& port = call.output(i);
        const int source = found.functions.infer_shape ? -1 : found.binding->shape_sources.at(i);
        for (size_t item = 0; item < port.tensors.size(); ++item) {
            const aclTensor& passed = port.tensors[item];
            const gert::Tensor* const inferred =
                source < 0 ? shapes.call.outputs.at(i, item) : shapes.call.inputs.at(source, item);
            const ge::DataType dtype = dtypes.call.outputs.at(i, item)->dtype;
            if (dtype != passed.dtype) {
                refuse(port.name, " is ", kind_of(passed.dtype).name, ", and the operator infers ",
                       kind_of(dtype).name, ". Pass that.");
            }
            if (!inferred || port.gets_shape) continue;
            const gert::Shape& shape = inferred->shape.origin;
            const Dims dims(&shape[0], &shape[0] + shape.GetDimNum());
            const bool is_known =
                std::all_of(dims.begin(), dims.end(), [](int64_t dim) { return dim >= 0; });
            if (is_known && shape.GetShapeSize() != passed.size()) {
                refuse(port.name, " has the shape ", aclnn::text_of(passed.shape),
                       ", and the operator infers ", aclnn::text_of(dims), ". Pass that.");
            }
        }
    }
}

const OperatorKernel& find_kernel(const Executor& call, const OperatorBinding& binding) {
    for (const OperatorKernel& kernel : binding.kernels) {
        bool is_match = kernel.dtypes.size() == call.ports.size();
        for (size_t i = 0; is_match && i < call.ports.size(); ++i) {
            const Port& port = call.ports[i];
            const bool may_lack =
                kernel.takes_null || port.is_dynamic || kernel.dtypes[i] == ge::DT_UNDEFINED;
            is_match = port.tensors.empty()
                           ? may_lack
                           : fits(call, port, {kernel.dtypes[i], kernel.formats[i]});
        }
        if (is_match) return kernel;
    }
    throw Failure(ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
                  "no kernel was built for these arguments. Build the library again.");
}

bool has_only_empty_outputs(const Executor& call) {
    size_t count = 0;
    for (size_t i = call.inputs; i < call.ports.size(); ++i) {
        for (const aclTensor& each : call.ports[i].tensors) {
            if (each.size() > 0) return false;
            ++count;
        }
    }
    return count > 0;
}

}  // namespace

Plan plan(Executor& call) {
    const Registered found = find_operator(call.name);
    if (!found.binding) {
        throw Failure(
            ACLNN_ERR_INNER_FIND_KERNEL_ERROR,
            "it has no kernel. Bind one, and link the library that `asc opgen --library` builds.");
    }
    const Chip* const chip = &given(find_chip(found.binding->soc), "the library's chip");
    convert_scalars(call);
    check_support(call, *found.binding);
    check_memory(call);
    check_outputs(call, found);
    Plan result{found.binding, &find_kernel(call, *found.binding), chip, 0, 0, 0, false, {}};
    if (has_only_empty_outputs(call) && !found.binding->launches_when_empty) return result;

    if (!found.functions.tiling)
        throw Failure(ACLNN_ERR_INNER_TILING_ERROR, "it has no tiling function. Give it one.");
    gert::TilingContext tiling(describe(call));
    tiling.platform.chip = chip;
    run(found.functions.tiling, tiling, ACLNN_ERR_INNER_TILING_ERROR, "tiling");
    if (tiling.blocks < 1 || tiling.blocks > UINT16_MAX ||
        tiling.data.GetDataSize() > tiling.data.GetCapacity()) {
        throw Failure(
            ACLNN_ERR_INNER_TILING_ERROR,
            concat("its tiling has ", tiling.blocks, " blocks and ", tiling.data.GetDataSize(),
                   " bytes of data. Set 1 to 65535 blocks, and up to 64 KiB."));
    }
    result.blocks = tiling.blocks;
    result.key = tiling.key;
    result.zeroes_outputs = tiling.needs_atomic;
    const char* const data = static_cast<const char*>(tiling.data.GetData());
    result.tiling.assign(data, data + tiling.data.GetDataSize());
    for (size_t i = 0; i < tiling.workspace_count; ++i)
        result.workspace += (tiling.workspaces[i] + kWorkspaceAlignment - 1) / kWorkspaceAlignment *
                            kWorkspaceAlignment;
    return result;
}

}  // namespace asc_model::aclnn

void asc_model::explain_failure(const char* cause) { aclnn::explanation = cause; }
