// Switches stacks with `_longjmp`, which unlike `swapcontext` makes no system call.

// The fortified `_longjmp` refuses to go to another stack.
#undef _FORTIFY_SOURCE

#include "machine/fiber.h"

#include <ucontext.h>

#include <cstdint>
#include <cstdlib>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/common_interface_defs.h>
#elif defined(__SANITIZE_THREAD__)
#include <sanitizer/tsan_interface.h>
#endif

namespace asc_model {
namespace {

// A core's own stack is 32 KiB, but an unoptimised frame has a slot for each temporary of every
// unrolled call. Only the pages that are touched take memory.
constexpr size_t kStackBytes = size_t{64} << 20;

}  // namespace

Fiber::Fiber() : stack_(kStackBytes) {
    own_.stack = stack_.data();
    own_.stack_size = stack_.size();
#if defined(__SANITIZE_THREAD__)
    own_.thread = __tsan_create_fiber(0);
#endif
}

Fiber::~Fiber() {
#if defined(__SANITIZE_THREAD__)
    __tsan_destroy_fiber(own_.thread);
#endif
}

void Fiber::assign(void (*task)(void*), void* argument) {
    task_ = task;
    argument_ = argument;
}

__attribute__((always_inline)) inline void Fiber::announce_switch([[maybe_unused]] Side& from,
                                                                  [[maybe_unused]] const Side& to) {
#if defined(__SANITIZE_ADDRESS__)
    __sanitizer_start_switch_fiber(&from.fake_stack, to.stack, to.stack_size);
#elif defined(__SANITIZE_THREAD__)
    from.thread = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(to.thread, 0);
#endif
}

void Fiber::arrive() {
#if defined(__SANITIZE_ADDRESS__)
    __sanitizer_finish_switch_fiber(own_.fake_stack, &host_.stack, &host_.stack_size);
#endif
}

void Fiber::resume() {
    if (_setjmp(outside_) == 0) {
        if (!begun_) begin();
        announce_switch(host_, own_);
        _longjmp(inside_, 1);
    }
#if defined(__SANITIZE_ADDRESS__)
    __sanitizer_finish_switch_fiber(host_.fake_stack, nullptr, nullptr);
#endif
}

void Fiber::suspend() {
    if (_setjmp(inside_) == 0) {
        announce_switch(own_, host_);
        _longjmp(outside_, 1);
    }
    arrive();
}

void Fiber::abandon() { _longjmp(task_end_, 1); }

void Fiber::begin() {
    begun_ = true;
    ucontext_t context;
    getcontext(&context);
    context.uc_stack.ss_sp = stack_.data();
    context.uc_stack.ss_size = stack_.size();
    context.uc_link = nullptr;
    // `makecontext` passes only ints.
    const uint64_t self = reinterpret_cast<uintptr_t>(this);
    makecontext(&context, reinterpret_cast<void (*)()>(&enter), 2,
                static_cast<unsigned>(self >> 32), static_cast<unsigned>(self));
    announce_switch(host_, own_);
    setcontext(&context);
    std::abort();
}

void Fiber::enter(unsigned high, unsigned low) {
    Fiber* const volatile fiber = reinterpret_cast<Fiber*>(uint64_t{high} << 32 | low);
    fiber->arrive();
    for (;;) {
        if (_setjmp(fiber->task_end_) == 0) fiber->task_(fiber->argument_);
        fiber->task_ = nullptr;
        fiber->suspend();
    }
}

}  // namespace asc_model
