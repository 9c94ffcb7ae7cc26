// Stands in for torch_npu's task queue, as far as launches need it. Each task runs at once.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "torch_npu/csrc/core/npu/NPUStream.h"

namespace at_npu::native {

using PROC_FUNC = std::function<int()>;

class OpCommand {
public:
    static void RunOpApi(const std::string& name, const PROC_FUNC& task, bool /* sync */ = false) {
        TORCH_CHECK(task, name, " is an operator of CANN's, which the CPU model does not have. ",
                    "Launch a kernel in SetCustomHandler.");
        const int status = task();
        TORCH_CHECK(status == 0, name, " has failed with status ", status, ".");
    }

    static void RunOpApiV2(const std::string& name, const PROC_FUNC& task, bool sync = false) {
        RunOpApi(name, task, sync);
    }

    OpCommand& Name(std::string name) {
        name_ = std::move(name);
        return *this;
    }

    OpCommand& SetCustomHandler(PROC_FUNC task) {
        task_ = std::move(task);
        return *this;
    }

    void Run() { RunOpApi(name_, task_); }

private:
    std::string name_;
    PROC_FUNC task_;
};

}  // namespace at_npu::native
