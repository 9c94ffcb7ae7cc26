// AutoContiguous: the copies that gather strided inputs before a kernel, and scatter them after it.
#include <map>
#include <utility>

#include "acl/streams.h"
#include "aclnn/executor.h"
#include "aclnn/status.h"

using namespace asc_model;
using namespace asc_model::aclnn;

namespace {

constexpr size_t kAlignment = 512;

size_t room_for(const aclTensor& tensor) {
    return (tensor.bytes() + kAlignment - 1) / kAlignment * kAlignment;
}

// Each tensor with the offset of its copy, in the part of the workspace that both copies get.
using Copies = std::vector<std::pair<aclTensor, size_t>>;

// The lists that the executor hands out lead back to it.
Executor& owner_of(const aclTensorList* list) {
    return *static_cast<const OwnedList&>(given(list, "the list")).owner;
}

Copies copies_of(const Executor& call, bool only_in_place) {
    Copies found;
    size_t offset = 0;
    for (size_t i = 0; i < call.inputs; ++i) {
        const Port& port = (call.ungathered.empty() ? call.ports : call.ungathered)[i];
        for (const aclTensor& each : port.tensors) {
            if (port.takes_strides || each.is_contiguous()) continue;
            if (ge::GetSizeByDataType(each.dtype) < 0)
                refuse("a strided tensor of ", kind_of(each.dtype).name,
                       " cannot be copied. Pass a contiguous one.");
            if (port.is_in_place || !only_in_place) found.emplace_back(each, offset);
            offset += room_for(each);
        }
    }
    return found;
}

void copy_elements(const aclTensor& strided, char* dense, bool is_gather) {
    const int size = ge::GetSizeByDataType(strided.dtype);
    Dims index(strided.shape.size());
    for (int64_t n = 0, at = 0; n < strided.size(); ++n, dense += size) {
        char* const element = strided.data() + at * size;
        check(aclrtMemcpy(is_gather ? dense : element, size, is_gather ? element : dense, size,
                          ACL_MEMCPY_DEVICE_TO_DEVICE));
        for (size_t axis = index.size(); axis-- > 0;) {
            at += strided.strides[axis];
            if (++index[axis] < strided.shape[axis]) break;
            at -= strided.strides[axis] * std::exchange(index[axis], 0);
        }
    }
}

void submit(const Copies& copies, void* workspace, aclrtStream stream, bool is_gather) {
    check(acl::submit(stream, "AutoContiguous", [=] {
        return guarded("AutoContiguous", [&] {
            for (const auto& [tensor, offset] : copies)
                copy_elements(tensor, static_cast<char*>(workspace) + offset, is_gather);
        });
    }));
}

aclnnStatus plan_gather(const aclTensorList* list, uint64_t* bytes, aclOpExecutor** executor) {
    return guarded("aclnnContiguous", [&] {
        const auto [last, offset] = copies_of(owner_of(list), false).back();
        *bytes = offset + room_for(last);
        *executor = owner_of(list).strided.handle;
    });
}

aclnnStatus gather(void* workspace, uint64_t, aclOpExecutor* handle, aclrtStream stream) {
    return with_executor(handle, [&](Executor& call) {
        if (call.ungathered.empty()) call.ungathered = call.ports;
        call.ports = call.ungathered;  // A run that was refused may have had another workspace.
        const Copies copies = copies_of(call, false);
        submit(copies, workspace, stream, true);
        // From here on the call has the copies: as inputs, and as outputs that are written in
        // place.
        for (Port& port : call.ports) {
            for (aclTensor& each : port.tensors) {
                for (const auto& [strided, offset] : copies) {
                    if (port.takes_strides || each.data() != strided.data() ||
                        each.shape != strided.shape || each.strides != strided.strides)
                        continue;
                    each.storage = static_cast<char*>(workspace) + offset;
                    each.offset = 0;
                    each.strides = contiguous_strides(each.shape);
                }
            }
        }
    });
}

aclnnStatus plan_scatter(const aclTensorList*, const aclTensorList* list, uint64_t* bytes,
                         aclOpExecutor** executor) {
    return guarded("aclnnViewCopy", [&] {
        *bytes = 0;
        *executor = owner_of(list).strided.handle;
    });
}

// It is the last step of a call that has one, and so it ends the executor.
aclnnStatus scatter(void* workspace, uint64_t, aclOpExecutor* handle, aclrtStream stream) {
    return with_executor(handle, [&](Executor& call) {
        aclDestroyAclOpExecutor(handle);
        submit(copies_of(call, true), workspace, stream, false);
    });
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

void* NnopbaseGetApiFunc(const char* name) {
    const std::map<std::string, void*> functions = {
        {"aclnnContiguousGetWorkspaceSize", reinterpret_cast<void*>(plan_gather)},
        {"aclnnContiguous", reinterpret_cast<void*>(gather)},
        {"aclnnViewCopyGetWorkspaceSize", reinterpret_cast<void*>(plan_scatter)},
        {"aclnnViewCopy", reinterpret_cast<void*>(scatter)},
    };
    const auto found = functions.find(name);
    return found == functions.end() ? nullptr : found->second;
}

aclnnStatus NnopbaseGetUnContiguousTensors(void* handle, const aclTensorList** tensors) {
    return with_executor(handle, [&](Executor& call) {
        call.strided = {{}, &call, static_cast<aclOpExecutor*>(handle)};
        *tensors = copies_of(call, false).empty() ? nullptr : &call.strided;
    });
}

aclnnStatus NnopbaseGetRefUnContiguousTensors(void* handle, const aclTensorList** strided,
                                              const aclTensorList** copies) {
    return with_executor(handle, [&](Executor& call) {
        *strided = *copies = copies_of(call, true).empty() ? nullptr : &call.strided;
    });
}

aclnnStatus NnopbaseSetUnContExecutor(void* handle, aclOpExecutor* executor, size_t bytes) {
    return with_executor(
        handle, [&](Executor& call) { call.gather = executor, call.gather_bytes = bytes; });
}
aclnnStatus NnopbaseGetUnContExecutor(void* handle, aclOpExecutor** executor, size_t* bytes) {
    return with_executor(
        handle, [&](Executor& call) { *executor = call.gather, *bytes = call.gather_bytes; });
}
aclnnStatus NnopbaseSetViewCopyExecutor(void* handle, aclOpExecutor* executor) {
    return with_executor(handle, [&](Executor& call) { call.scatter = executor; });
}
aclnnStatus NnopbaseGetViewCopyExecutor(void* handle, aclOpExecutor** executor) {
    return with_executor(handle, [&](Executor& call) { *executor = call.scatter; });
}
// The executor keeps the descriptions of the copies, so there is no list to hand over.
aclnnStatus NnopbaseReleaseRefContiguousTensors(void* handle, const aclTensorList** copies) {
    return with_executor(handle, [&](Executor&) { *copies = nullptr; });
}

}  // extern "C"
#pragma GCC visibility pop
