// Switches between threads. A core may have 2,048 of them, which is too many for a stack each.

// The fortified `_longjmp` refuses to go down the stack.
#undef _FORTIFY_SOURCE

#include <alloca.h>

#include <cstring>

#include "simt/block.h"

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes)
#endif

#define ASC_MODEL_SWITCHES __attribute__((noinline, no_sanitize("address")))

namespace asc_model::simt {
namespace {

// It never returns, so only the frames of what it calls need keeping.
[[noreturn]] ASC_MODEL_SWITCHES void start(Block& block) {
    block.stack_top = static_cast<char*>(__builtin_frame_address(0));
    block.run(block.closure);
    block.threads[block.current].state = Thread::State::Ended;
    _longjmp(block.between_turns, 1);
}

ASC_MODEL_SWITCHES void keep_stack(Thread::Context& context, char* top) {
    char* const bottom = static_cast<char*>(__builtin_frame_address(0));
    ASAN_UNPOISON_MEMORY_REGION(bottom, top - bottom);
    context.stack.assign(bottom, top);
}

[[noreturn]] ASC_MODEL_SWITCHES void put_back(Thread::Context& context, char* top, void* room) {
    asm volatile("" : : "r"(room) : "memory");
    std::memcpy(top - context.stack.size(), context.stack.data(), context.stack.size());
    _longjmp(context.registers, 1);
}

// `put_back` has to run below the bytes that it writes.
[[noreturn]] ASC_MODEL_SWITCHES void resume(Thread::Context& context, char* top) {
    constexpr size_t kMargin = 512;
    put_back(context, top, alloca(context.stack.size() + kMargin));
}

}  // namespace

ASC_MODEL_SWITCHES void take_turn(Block& block) {
    if (_setjmp(block.between_turns) != 0) return;
    Thread& thread = block.threads[block.current];
    if (thread.state == Thread::State::New) start(block);
    resume(*thread.context, block.stack_top);
}

ASC_MODEL_SWITCHES void end_turn(Block& block) {
    std::unique_ptr<Thread::Context>& context = block.threads[block.current].context;
    if (!context) context = std::make_unique<Thread::Context>();
    if (_setjmp(context->registers) != 0) return;
    keep_stack(*context, block.stack_top);
    _longjmp(block.between_turns, 1);
}

}  // namespace asc_model::simt
