// The calls with which generated aclnn functions hand their arguments to CANN's executor.
#include "aclnn/executor.h"

#include <map>
#include <mutex>

#include "aclnn/status.h"

using namespace asc_model;
using namespace asc_model::aclnn;

namespace {

constexpr char kDynamic = 2;
constexpr size_t kMaxListLength = 256;

// A handle is a number that is never given again, so a stale one is found out.
struct Executors {
    std::mutex mutex;
    uintptr_t last = 0;
    std::map<const void*, std::shared_ptr<Executor>> live;
} executors;

void release(const void* handle) {
    const std::lock_guard lock(executors.mutex);
    executors.live.erase(handle);
}

void add_tensors(Port& port, const aclTensorList* list) {
    if (!list) return;
    if (list->items.size() > kMaxListLength) refuse("a list has more than 256 tensors. Split it.");
    for (const aclTensor* each : list->items)
        port.tensors.push_back(given(each, "a tensor of a list"));
}

aclnnStatus add_input(void* handle, const aclTensorList* list, uint32_t index, bool takes_strides) {
    return with_executor(handle, [&](Executor& self) {
        add_tensors(self.input(index), list);
        self.input(index).takes_strides = takes_strides;
    });
}

aclTensorList list_of(const aclTensor* tensor) {
    return tensor ? aclTensorList{{tensor}} : aclTensorList();
}

void add_values(Port& port, const Values& values, bool is_scalar) {
    const Dims shape = is_scalar ? Dims() : Dims{static_cast<int64_t>(values.count)};
    port.tensors = {{shape, Dims(shape.size(), 1), shape, 0, values.dtype, ge::FORMAT_ND, nullptr}};
    port.on_host = values;
}

aclnnStatus add_array(void* handle, const Values* array, uint32_t index) {
    return with_executor(handle, [&](Executor& self) {
        if (array) add_values(self.input(index), *array, false);
    });
}

aclnnStatus add_attribute(void* handle, const void* data, size_t count, size_t size, size_t index,
                          bool is_list) {
    return with_executor(handle, [&](Executor& self) {
        const char* const start = static_cast<const char*>(data);
        self.attributes.attributes.at(index) = {is_list, {count, {start, start + count * size}}};
    });
}

aclnnStatus add_array_attribute(void* handle, const Values* array, size_t index) {
    if (!array) return with_executor(handle, [&](Executor&) { given(array, "an attribute"); });
    return add_attribute(handle, array->bytes.data(), array->count,
                         ge::GetSizeByDataType(array->dtype), index, true);
}

aclnnStatus refuse_hccl(void* handle) {
    return with_executor(handle, [](Executor&) {
        throw Failure(ACLNN_ERR_RUNTIME_ERROR,
                      "the CPU model does not execute HCCL, which MC2 uses.");
    });
}

}  // namespace

aclnnStatus aclnn::with_executor(void* handle, const std::function<void(Executor&)>& use) noexcept {
    std::shared_ptr<Executor> executor;
    {
        const std::lock_guard lock(executors.mutex);
        if (const auto found = executors.live.find(handle); found != executors.live.end())
            executor = found->second;
    }
    const aclnnStatus status = guarded("aclnn" + (executor ? executor->name : ""), [&] {
        given(static_cast<char*>(handle), "executor");
        if (!executor)
            refuse(
                "the executor has run, or was never made. Call GetWorkspaceSize again, or "
                "aclSetAclOpExecutorRepeatable before the first run.");
        use(*executor);
    });
    if (status != ACLNN_SUCCESS && executor && !executor->plan) release(handle);
    return status;
}

#pragma GCC visibility push(default)

void NnopbaseOpLogE(aclnnStatus code, const char* message) { acl::refuse(code, message); }

extern "C" {

aclnnStatus NnopbaseCreateExecutorSpace(void** space) {
    return guarded(__func__, [&] { given(space, "space") = &executors; });
}

void* NnopbaseGetExecutor(void*, const char* name, char* inputs, uint32_t input_count,
                          char* outputs, uint32_t output_count, char*, uint32_t attribute_count) {
    void* handle = nullptr;
    guarded(__func__, [&] {
        auto made = std::make_shared<Executor>();
        made->name = &given(name, "the operator's name");
        made->inputs = input_count;
        made->ports.resize(input_count + output_count);
        made->attributes.attributes.resize(attribute_count);
        for (size_t i = 0; i < made->ports.size(); ++i)
            made->ports[i].is_dynamic =
                (i < input_count ? inputs[i] : outputs[i - input_count]) == kDynamic;
        const std::lock_guard lock(executors.mutex);
        void* const next = reinterpret_cast<void*>(++executors.last);
        executors.live[next] = std::move(made);
        handle = next;
    });
    return handle;
}

aclnnStatus NnopbaseSetRef(void* handle, size_t input, size_t output) {
    return with_executor(handle, [&](Executor& self) {
        self.input(input).is_in_place = self.output(output).is_in_place = true;
    });
}

aclnnStatus NnopbaseSetFormatMatchMode(void* handle, uint32_t mode) {
    return with_executor(handle, [&](Executor& self) { self.has_strict_formats = mode == 1; });
}

aclnnStatus NnopbaseAddInput(void* handle, const aclTensor* tensor, uint32_t index) {
    const aclTensorList list = list_of(tensor);
    return add_input(handle, &list, index, false);
}
aclnnStatus NnopbaseAddIgnoreContinuesInput(void* handle, const aclTensor* tensor, uint32_t index) {
    const aclTensorList list = list_of(tensor);
    return add_input(handle, &list, index, true);
}
aclnnStatus NnopbaseAddDynamicInput(void* handle, const aclTensorList* list, uint32_t index) {
    return add_input(handle, list, index, false);
}
aclnnStatus NnopbaseAddIgnoreContiguousDynamicInput(void* handle, const aclTensorList* list,
                                                    uint32_t index) {
    return add_input(handle, list, index, true);
}

aclnnStatus NnopbaseAddDynamicOutput(void* handle, const aclTensorList* list, uint32_t index) {
    return with_executor(handle, [&](Executor& self) { add_tensors(self.output(index), list); });
}
aclnnStatus NnopbaseAddOutput(void* handle, const aclTensor* tensor, uint32_t index) {
    const aclTensorList list = list_of(tensor);
    return NnopbaseAddDynamicOutput(handle, &list, index);
}
aclnnStatus NnopbaseAddOutputShapeDependTensor(void* handle, aclTensor* tensor, uint32_t index) {
    if (const aclnnStatus status = NnopbaseAddOutput(handle, tensor, index)) return status;
    return with_executor(handle, [&](Executor& self) { self.output(index).gets_shape = tensor; });
}

aclnnStatus NnopbaseAddIntArrayInput(void* handle, const aclIntArray* array, uint32_t index) {
    return add_array(handle, array, index);
}
aclnnStatus NnopbaseAddFloatArrayInput(void* handle, const aclFloatArray* array, uint32_t index) {
    return add_array(handle, array, index);
}
aclnnStatus NnopbaseAddBoolArrayInput(void* handle, const aclBoolArray* array, uint32_t index) {
    return add_array(handle, array, index);
}

aclnnStatus NnopbaseAddScalarInput(void* handle, const aclScalar* scalar, uint32_t index,
                                   int32_t source, ge::DataType dtype) {
    return with_executor(handle, [&](Executor& self) {
        if (!scalar) return;
        add_values(self.input(index), scalar->as(dtype == ge::DT_UNDEFINED ? scalar->dtype : dtype),
                   true);
        self.input(index).dtype_source = source;
    });
}

aclnnStatus NnopbaseAddScalarListInput(void* handle, const aclScalarList* list, uint32_t index,
                                       int32_t source, ge::DataType dtype) {
    return with_executor(handle, [&](Executor& self) {
        if (!list || list->items.empty()) return;
        const char* const name = "a scalar of a list";
        Values all{dtype == ge::DT_UNDEFINED ? given(list->items[0], name).dtype : dtype,
                   list->items.size(),
                   {}};
        for (const aclScalar* each : list->items) {
            const Values one = given(each, name).as(all.dtype);
            all.bytes.insert(all.bytes.end(), one.bytes.begin(), one.bytes.end());
        }
        add_values(self.input(index), all, false);
        self.input(index).dtype_source = source;
    });
}

aclnnStatus NnopbaseAddAttrWithDtype(void* handle, void* value, size_t bytes, size_t index, int) {
    return add_attribute(handle, value, 1, bytes, index, false);
}
aclnnStatus NnopbaseAddArrayAttrWithDtype(void* handle, void* values, size_t count, size_t size,
                                          size_t index, int) {
    return add_attribute(handle, values, count, size, index, true);
}
aclnnStatus NnopbaseAddIntArrayAttr(void* handle, const aclIntArray* array, size_t index) {
    return add_array_attribute(handle, array, index);
}
aclnnStatus NnopbaseAddFloatArrayAttr(void* handle, const aclFloatArray* array, size_t index) {
    return add_array_attribute(handle, array, index);
}
aclnnStatus NnopbaseAddBoolArrayAttr(void* handle, const aclBoolArray* array, size_t index) {
    return add_array_attribute(handle, array, index);
}

aclnnStatus NnopbaseAddParamName(void* handle, uint32_t index, const char* name, bool is_input) {
    return with_executor(handle, [&](Executor& self) {
        (is_input ? self.input(index) : self.output(index)).name = &given(name, "name");
    });
}

aclnnStatus NnopbaseAddSupportList(void* handle, const Support* support, const uint32_t* families,
                                   size_t) {
    return with_executor(handle, [&](Executor& self) {
        self.support = &given(support, "the list of combinations");
        self.families = &given(families, "the list of chips");
    });
}

// CANN then leaves the input out of its logs. It was given as NULL, which is all that matters here.
aclnnStatus NnopbaseDisableOptionalInput(void* handle, size_t index) {
    return with_executor(handle, [&](Executor& self) {
        if (!self.input(index).tensors.empty())
            refuse("an input that was given cannot be disabled.");
    });
}

void NnopbaseSetHcclServerTypeList(void*, uint32_t*, const uint32_t*, size_t) {
}  // See the next call.
aclnnStatus NnopbaseSetMc2(void* handle) { return refuse_hccl(handle); }
aclnnStatus NnopbaseSetHcomGroup(void* handle, char*) { return refuse_hccl(handle); }

aclnnStatus NnopbaseRunForWorkspace(void* handle, uint64_t* bytes) {
    return with_executor(handle, [&](Executor& self) {
        given(bytes, "workspaceSize");
        *bytes = self.plan.emplace(plan(self)).workspace;
    });
}

aclnnStatus NnopbaseRunWithWorkspace(void* handle, aclrtStream stream, void* workspace,
                                     uint64_t bytes) {
    return with_executor(handle, [&](Executor& self) {
        const uint64_t needed = self.plan.value().workspace;
        if (needed) given(static_cast<char*>(workspace), "workspace");
        if (bytes < needed)
            refuse("workspaceSize is ", bytes, ". Pass the ", needed,
                   " that GetWorkspaceSize gave.");
        launch(self, stream, needed ? workspace : nullptr);
        if (!self.is_repeatable && !self.scatter) release(handle);
    });
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* handle) {
    return with_executor(handle, [](Executor& self) {
        if (self.gather) refuse("a call that copies strided tensors cannot be repeated.");
        self.is_repeatable = true;
    });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* handle) {
    return with_executor(handle, [&](Executor&) { release(handle); });
}

}  // extern "C"
#pragma GCC visibility pop
