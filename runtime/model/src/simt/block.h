// The threads of the SIMT function that a core is running.
#pragma once

#include <setjmp.h>

#include <memory>
#include <vector>

#include "asc_model/simt/threads.h"
#include "asc_model/simt/warps.h"
#include "machine/core.h"

namespace asc_model::simt {

struct Thread {
    enum class State : uint8_t { New, Ready, AtWarp, AtBarrier, Ended };

    // The threads take turns on the core's own stack. One that waits keeps a copy of its part.
    struct Context {
        jmp_buf registers;
        std::vector<char> stack;
    };

    State state = State::New;
    Site site;  // Of the call at which it waits.
    uint64_t offered = 0;
    std::unique_ptr<Context> context;
};

struct Block {
    dim3 variables[4];  // By Variable.
    std::vector<Thread> threads;
    int current = -1;
    uint32_t phase = 0;  // Counts the starts and the barriers.
    Meeting meeting;     // The last of the warp that is running.

    void (*run)(const void*) = nullptr;
    const void* closure = nullptr;
    char* stack_top = nullptr;
    jmp_buf between_turns;

    dim3& operator[](Variable which) { return variables[static_cast<int>(which)]; }

    static Block& of(Core& core) { return core.globals.state<Block>(); }
};

// Stops the kernel unless a thread is running.
Block& running_block(Site) noexcept;

// Runs the current thread until it waits or ends.
void take_turn(Block&);
// From a thread: ends its turn, and returns at its next.
void end_turn(Block&);

}  // namespace asc_model::simt
