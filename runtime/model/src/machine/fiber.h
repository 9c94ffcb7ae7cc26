// A stack that a core runs on, so that it can wait without holding a thread of the host.
#pragma once

#include <setjmp.h>

#include "machine/mapping.h"

namespace asc_model {

// It runs one task after another, and any thread may resume it.
class Fiber {
public:
    Fiber();
    ~Fiber();

    void assign(void (*task)(void*), void* argument);
    bool finished() const { return task_ == nullptr; }

    // From outside: runs the task until it suspends or ends.
    void resume();

    // From inside. `abandon` ends the task, and runs no destructor.
    void suspend();
    [[noreturn]] void abandon();

private:
    static void enter(unsigned high, unsigned low);
    [[noreturn]] void begin();
    void arrive();

    Mapping stack_;
    void (*task_)(void*) = nullptr;
    void* argument_ = nullptr;
    bool begun_ = false;
    jmp_buf inside_;
    jmp_buf outside_;
    jmp_buf task_end_;

    // What the sanitizers need to follow a switch.
    struct Side {
        const void* stack = nullptr;
        size_t stack_size = 0;
        void* fake_stack = nullptr;
        void* thread = nullptr;
    };
    static void announce_switch(Side& from, const Side& to);
    Side own_;
    Side host_;
};

}  // namespace asc_model
