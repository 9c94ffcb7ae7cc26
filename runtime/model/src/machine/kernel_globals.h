// What Ascend C keeps for each core in global variables, which outlast a TPipe.
#pragma once

#include <array>
#include <memory>
#include <set>
#include <vector>

#include "machine/buffer_pool.h"

namespace asc_model {

namespace matmul {
struct State;
}

struct Mutex {
    bool taken = false;  // Its id is handed out.
    bool locked = false;
    Pipe pipe = Pipe::S;  // The last to lock it.
    Site changed_at;
};

struct ShapeOrder {
    bool operator()(const ShapeHandle&, const ShapeHandle&) const;
};

struct KernelGlobals {
    PipeHandle* pipe = nullptr;
    const void* system_workspace = nullptr;
    std::array<Mutex, kMutexes> mutexes;
    // Each shape that a tensor has been given. A tensor only points at its own, and so stays small.
    std::set<ShapeHandle, ShapeOrder> shapes;
    std::vector<std::shared_ptr<matmul::State>> matmuls;
    bool has_matmul_server = false;
    bool calls_c_layer = false;  // Then a cure names that layer's calls.

    // What one part of the model keeps for itself. It is made at its first use, so that kernels
    // which do not use that part pay nothing, and its type stays out of this header.
    template <typename State>
    State& state() {
        static const char key = 0;
        for (const auto& [each, kept] : states) {
            if (each == &key) return *static_cast<State*>(kept.get());
        }
        return *static_cast<State*>(
            states.emplace_back(&key, std::make_shared<State>()).second.get());
    }
    std::vector<std::pair<const void*, std::shared_ptr<void>>> states;
};

}  // namespace asc_model
