// The second phase of a call: puts on the device what is on the host, and launches the kernel.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <map>
#include <mutex>

#include "acl/launch.h"
#include "acl/streams.h"
#include "aclnn/executor.h"
#include "aclnn/status.h"

namespace asc_model::aclnn {
namespace {

// A kernel writes a rank and eight dimensions for each output whose shape it decides.
constexpr size_t kShapeWords = 9;
constexpr uint64_t kRankMask = 0x7fffffff;
constexpr size_t kBlockBytes = 32;

// Device memory that lasts as long as one launch.
class Scratch {
public:
    // It is a whole number of blocks, as CANN's is, since a copy moves no less.
    void* hold(const void* data, size_t bytes) {
        const size_t size = bytes / kBlockBytes * kBlockBytes + kBlockBytes;
        void* made = nullptr;
        check(aclrtMalloc(&made, size, ACL_MEM_MALLOC_HUGE_FIRST));
        held_.emplace_back(made, aclrtFree);
        check(aclrtMemset(made, size, 0, size));
        if (data && bytes) check(aclrtMemcpy(made, size, data, bytes, ACL_MEMCPY_HOST_TO_DEVICE));
        return made;
    }

private:
    std::vector<std::unique_ptr<void, aclError (*)(void*)>> held_;
};

// As `ListTensorDesc` reads it: the offset of the addresses, each shape, and then the addresses.
std::vector<uint64_t> describe_list(const std::vector<aclTensor>& tensors) {
    size_t rank = 1;
    for (const aclTensor& each : tensors) rank = std::max(rank, each.shape.size());
    std::vector<uint64_t> words = {sizeof(uint64_t) * (1 + tensors.size() * (1 + rank))};
    for (size_t i = 0; i < tensors.size(); ++i) {
        words.push_back(rank | (i ? i : tensors.size()) << 32);
        words.insert(words.end(), rank - tensors[i].shape.size(), 1);
        words.insert(words.end(), tensors[i].shape.begin(), tensors[i].shape.end());
    }
    for (const aclTensor& each : tensors) words.push_back(reinterpret_cast<uint64_t>(each.data()));
    return words;
}

void* address_of(const Port& port, Scratch& scratch) {
    if (port.on_host) return scratch.hold(port.on_host->bytes.data(), port.on_host->bytes.size());
    if (!port.is_dynamic) return port.tensors.empty() ? nullptr : port.tensors[0].data();
    const std::vector<uint64_t> words = describe_list(port.tensors);
    return scratch.hold(words.data(), words.size() * sizeof words[0]);
}

// Each binary is loaded once. A library that is loaded again may have another at the same address.
const Kernel& load(const OperatorKernel& kernel) {
    static std::map<std::string, aclrtFuncHandle, std::less<>> loaded;
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const std::string_view bytes(reinterpret_cast<const char*>(kernel.binary), kernel.binary_bytes);
    auto found = loaded.find(bytes);
    if (found == loaded.end()) {
        aclrtBinHandle binary;
        aclrtFuncHandle function;
        check(aclrtBinaryLoadFromData(bytes.data(), bytes.size(), nullptr, &binary));
        check(aclrtBinaryGetFunction(binary, kernel.symbol, &function));
        found = loaded.emplace(bytes, function).first;
    }
    return *static_cast<const Kernel*>(found->second);
}

void zero_outputs(const Executor& call) {
    for (size_t i = call.inputs; i < call.ports.size(); ++i) {
        if (!call.plan->binding->is_zeroed.at(i - call.inputs)) continue;
        for (const aclTensor& each : call.ports[i].tensors)
            if (each.bytes()) check(aclrtMemset(each.data(), each.bytes(), 0, each.bytes()));
    }
}

void take_shapes(const Executor& call, const uint64_t* words) {
    for (const Port& port : call.ports) {
        if (!port.gets_shape) continue;
        const uint64_t rank = words[0] & kRankMask;
        if (rank >= kShapeWords)
            refuse("the kernel gave ", port.name, " the rank ", rank, ". Write 8 at most.");
        aclTensor& tensor = *port.gets_shape;
        tensor.shape = tensor.storage_shape = Dims(words + 1, words + 1 + rank);
        tensor.strides = contiguous_strides(tensor.shape);
        words += kShapeWords;
    }
}

void run_kernel(const Executor& call, void* workspace) {
    const Plan& plan = *call.plan;
    if (plan.zeroes_outputs) zero_outputs(call);
    Scratch scratch;
    void* shapes = nullptr;
    const Kernel& kernel = load(*plan.kernel);
    std::vector<std::max_align_t> packed(kernel.argument_bytes / sizeof(std::max_align_t) + 1);
    for (const KernelArgument& each : plan.kernel->arguments) {
        void* address = workspace;
        const void* value = &address;
        if (each.source == each.Port) address = address_of(call.ports.at(each.index), scratch);
        if (each.source == each.Tiling)
            address = scratch.hold(plan.tiling.data(), plan.tiling.size());
        if (each.source == each.Shapes)
            address = shapes =
                scratch.hold(nullptr, call.ports.size() * kShapeWords * sizeof(uint64_t));
        if (each.source == each.TilingField) {
            if (each.index + each.bytes > plan.tiling.size())
                refuse("its tiling data is shorter than its kernel expects.");
            value = &plan.tiling[each.index];
        }
        std::memcpy(reinterpret_cast<char*>(packed.data()) + each.offset, value, each.bytes);
    }
    acl::Request request{kernel, plan.blocks, packed.data(), plan.chip};
    request.tiling_key = plan.key;
    check(acl::launch(nullptr, request));
    if (shapes) take_shapes(call, static_cast<const uint64_t*>(shapes));
}

}  // namespace

void launch(const Executor& call, aclrtStream stream, void* workspace) {
    if (call.plan->blocks == 0) return;
    const std::string name = "aclnn" + call.name;
    check(acl::submit(stream, name,
                      [=] { return guarded(name, [&] { run_kernel(call, workspace); }); }));
}

}  // namespace asc_model::aclnn
