// What an operator's tiling function reads and writes.
#pragma once

#include <string.h>

#include "asc_model/host_state.h"
#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class TilingData {
public:
    static constexpr size_t kCapacity = 64 * 1024;

    size_t GetCapacity() const { return kCapacity; }
    size_t GetDataSize() const { return size_; }
    void SetDataSize(size_t size) { size_ = size; }
    void* GetData() { return bytes_.data(); }
    const void* GetData() const { return bytes_.data(); }
    template <typename T>
    ge::graphStatus Append(const T& value) {
        if (size_ + sizeof value > kCapacity) return ge::GRAPH_FAILED;
        memcpy(&bytes_[size_], &value, sizeof value);
        size_ += sizeof value;
        return ge::GRAPH_SUCCESS;
    }

private:
    size_t size_ = 0;
    std::vector<char> bytes_ = std::vector<char>(kCapacity);
};

class TilingContext : public ExtendedKernelContext {
public:
    static constexpr size_t kMaxWorkspaces = 16;
    using ExtendedKernelContext::ExtendedKernelContext;

    const StorageShape* GetInputShape(size_t index) const { return of(call.inputs.at(index)); }
    const StorageShape* GetDynamicInputShape(size_t declared, size_t item) const {
        return of(call.inputs.at(declared, item));
    }
    const StorageShape* GetOptionalInputShape(size_t declared) const {
        return GetDynamicInputShape(declared, 0);
    }
    const StorageShape* GetRequiredInputShape(size_t declared) const {
        return GetDynamicInputShape(declared, 0);
    }
    const StorageShape* GetOutputShape(size_t index) const { return of(call.outputs.at(index)); }
    fe::PlatFormInfos* GetPlatformInfo() const { return &platform; }

    ge::graphStatus SetSimdNumBlocks(uint32_t count) { return set(blocks, count); }
    ge::graphStatus SetBlockDim(uint32_t count) { return set(blocks, count); }
    uint32_t GetSimdNumBlocks() const { return blocks; }
    uint32_t GetBlockDim() const { return blocks; }
    ge::graphStatus SetTilingKey(uint64_t value) { return set(key, value); }
    uint64_t GetTilingKey() const { return key; }
    // Whether the outputs that have an InitValue get it.
    ge::graphStatus SetNeedAtomic(bool is_needed) { return set(needs_atomic, is_needed); }
    bool NeedAtomic() const { return needs_atomic; }
    // The model always starts a kernel's cores together.
    ge::graphStatus SetScheduleMode(uint32_t mode) { return set(schedule_mode, mode); }
    uint32_t GetScheduleMode() const { return schedule_mode; }

    TilingData* GetRawTilingData() { return &data; }
    template <typename T>
    T* GetTilingData() {
        static_assert(sizeof(T) <= TilingData::kCapacity, "tiling data holds 64 KiB at most");
        data.SetDataSize(sizeof(T));
        return static_cast<T*>(data.GetData());
    }
    size_t* GetWorkspaceSizes(size_t count) {
        if (count > kMaxWorkspaces) return nullptr;
        workspace_count = count;
        return workspaces;
    }
    size_t GetWorkspaceNum() const { return workspace_count; }

    mutable fe::PlatFormInfos platform = {nullptr};
    uint32_t blocks = 0, schedule_mode = 0;
    uint64_t key = 0;
    bool needs_atomic = false;
    TilingData data;
    size_t workspaces[kMaxWorkspaces] = {}, workspace_count = 0;

private:
    static const StorageShape* of(const Tensor* tensor) {
        return tensor ? &tensor->shape : nullptr;
    }
    template <typename T>
    static ge::graphStatus set(T& field, T value) {
        field = value;
        return ge::GRAPH_SUCCESS;
    }
};

}  // namespace gert
