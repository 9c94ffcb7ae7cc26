// One cube or vector core, from the start of its block to the end.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "machine/buffer_pool.h"
#include "machine/kernel_globals.h"
#include "machine/launch.h"
#include "machine/registers.h"
#include "machine/signal_state.h"

namespace asc_model {

class Scheduler;
struct CoreStorage;

// Thrown to unwind the model's own frames when a core stops. It never passes through the kernel's.
struct Halt {};

class Core {
public:
    Core(const Launch&, Scheduler&, int index);
    Core(const Core&) = delete;
    ~Core();

    // The core that this thread is running, or null. A core may go on in another thread after a
    // call that suspends it, so ask once.
    static Core* current() { return current_; }

    const Launch& launch;
    const Chip& chip;
    Scheduler& scheduler;
    const int index;
    const int block;
    const CoreKind kind;
    const int sub_block;  // Among the block's cores of its kind.

    Registers registers;
    BufferPool pool;
    KernelGlobals globals;
    std::vector<Flag> flags;
    SignalState signals;
    Site caller;
    // Where the last copy from each of a few regions began, to guess where the next will.
    std::array<int64_t, 8> last_loads = {};
    std::string output;
    std::vector<Finding> findings;

    // The 310P's one core is of both kinds.
    bool is(CoreKind wanted) const { return kind == wanted || !chip.architecture->split_cores; }
    bool is(Generation wanted) const {
        return chip.architecture->npu_arch == static_cast<int>(wanted);
    }
    bool has(Pipe pipe) const {
        if (pipe == Pipe::M || pipe == Pipe::MTE1 || pipe == Pipe::FIX) return is(CoreKind::Cube);
        return pipe != Pipe::V || is(CoreKind::Vector);
    }

    std::byte* memory(Memory memory) const { return memories_[asc_model::index(memory)]; }

    void notify(const Instruction& instruction) {
        for (const auto& observer : observers_) observer->executed(instruction);
    }
    void notify(const Sync& sync) {
        for (const auto& observer : observers_) observer->synchronized(sync);
    }
    // Makes `to` wait for all that `from` has been given, as a flag that is set and waited for.
    void order(Pipe from, Pipe to) {
        notify({Sync::Step::Set, from, kImmediateToken});
        notify({Sync::Step::Wait, to, kImmediateToken});
    }

    bool should_warn(Kind, Site, Site related = {}) const;
    void report(Finding);
    // Reports a fatal finding, and throws Halt.
    [[noreturn]] void fail(Finding);

    // Runs a part of the model for the kernel, and ends the kernel if that halts the core.
    template <typename Body>
    void serve(Body&& body) noexcept {
        try {
            return body();
        } catch (const Halt&) {
        } catch (const std::exception& error) {
            report_host_failure(error);
        }
        abandon();
    }

    // Counts a step of the kernel. Now and then it lets other cores run, and may end this one.
    void poll() noexcept {
        if (--steps_to_checkpoint_ == 0) checkpoint();
    }

    // From inside: gives the thread back to the scheduler. Throws Halt if the launch has ended.
    void suspend();

    // For the scheduler.
    void resume();
    void stop() { stopping_ = true; }
    bool finished() const;
    bool faulted() const { return !findings.empty() && findings.back().fatal; }

private:
    static constexpr int kCheckpointSteps = 512;

    void run() noexcept;
    void checkpoint() noexcept;
    void report_host_failure(const std::exception&) noexcept;
    [[noreturn]] void abandon();

    static inline thread_local Core* current_ __attribute__((tls_model("initial-exec"))) = nullptr;

    int steps_to_checkpoint_ = kCheckpointSteps;
    bool stopping_ = false;
    std::unique_ptr<CoreStorage> storage_;
    std::byte* memories_[kLocalMemories];
    std::vector<std::unique_ptr<Observer>> observers_;
};

// Reports what a kernel has left behind: tensors, flags and modes.
void check_kernel_end(Core&);

}  // namespace asc_model
