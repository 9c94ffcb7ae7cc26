// Runs a lambda as a kernel, with the checker on.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <string>
#include <vector>

#include "checker/checker.h"
#include "instruction/execute.h"
#include "kernel_operator.h"
#include "machine/scheduler.h"

namespace asc_model::testing {

struct Runner {
    Launch launch;
    Outcome outcome;

    template <typename T>
    T* lend(const char* name, std::vector<T>& array) {
        const auto bytes = static_cast<int64_t>(array.size() * sizeof(T));
        launch.memory.add({name, reinterpret_cast<std::byte*>(array.data()), bytes, true}, false);
        return array.data();
    }

    // Returns the kinds of the findings, with "!" after a fatal one.
    std::string operator()(const std::function<void()>& kernel) {
        Checker checker(launch);
        launch.tools.push_back(&checker);
        launch.kernel.run = [](const char* body) {
            (*reinterpret_cast<const std::function<void()>*>(body))();
        };
        launch.arguments = reinterpret_cast<const char*>(&kernel);
        outcome = run(launch);
        launch.tools.pop_back();
        std::string kinds;
        for (const Finding& finding : outcome.findings) {
            kinds += concat(kinds.empty() ? "" : " ", finding.kind, finding.fatal ? "!" : "");
        }
        return kinds;
    }

    bool says(const std::string& text) const {
        return (outcome.findings.at(0).message + outcome.findings.at(0).cure).find(text) !=
               std::string::npos;
    }
};

template <typename T>
AscendC::GlobalTensor<T> global(T* address) {
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(address);
    return tensor;
}

// An instruction of any pipe, which touches some rows of a tensor and computes nothing.
template <typename Handle>
void touch(Pipe pipe, Access access, const Handle& tensor, Rows rows, Site site = Site::here()) {
    static constexpr Api api{{"Touch", "touch"}, Pipe::S};
    static constexpr Parameter read{{"src", "src"}, 2, Access::Read};
    static constexpr Parameter written{{"dst", "dst"}, 2, Access::Write};
    execute(api, site, [&](Instruction& instruction) {
        instruction.pipe = pipe;
        Footprint footprint = footprint::of_rows(rows);
        footprint.copied = true;
        instruction.bind(access == Access::Read ? read : written, tensor, DType::UInt8, footprint);
    });
}

inline void synchronize(Sync sync) { Core::current()->notify(sync); }

inline void post(Pipe pipe, int flag, CoreSet receivers) {
    Core& core = *Core::current();
    core.serve([&] { core.scheduler.post(core, pipe, flag, receivers); });
}

inline void receive(Pipe pipe, int flag, CoreSet senders, Site site = Site::here()) {
    Core& core = *Core::current();
    core.serve([&] { core.scheduler.receive(core, site, pipe, flag, senders); });
}

}  // namespace asc_model::testing
