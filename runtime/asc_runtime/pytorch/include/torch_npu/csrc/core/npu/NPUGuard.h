// Stands in for torch_npu's device guards. The CPU model's one device is always current.
#pragma once

#include <optional>

#include "torch_npu/csrc/core/npu/NPUStream.h"

namespace c10_npu {

struct NPUGuard {
    explicit NPUGuard(c10::DeviceIndex device) { getCurrentNPUStream(device); }
    explicit NPUGuard(c10::Device device) {
        TORCH_CHECK(device.is_cpu(), "this extension is built for the CPU model, and is given ",
                    device, ". Pass CPU tensors.");
    }
};

struct OptionalNPUGuard {
    OptionalNPUGuard() = default;
    explicit OptionalNPUGuard(std::optional<c10::DeviceIndex> device) {
        if (device) NPUGuard{*device};
    }
    explicit OptionalNPUGuard(std::optional<c10::Device> device) {
        if (device) NPUGuard{*device};
    }
};

}  // namespace c10_npu
