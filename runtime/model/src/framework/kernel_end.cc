// What a kernel must not leave behind for the next one on its core.
#include "framework/buffers.h"
#include "framework/cures.h"
#include "framework/positions.h"

namespace asc_model {

void check_kernel_end(Core& core) {
    const auto call = [&](const Cure& cure, const char* when) {
        return concat("Call ", spell(core, cure), when);
    };
    check_leaks(core);
    for (int id = 0; id < kMutexes; ++id) {
        const Mutex& mutex = core.globals.mutexes[id];
        if (!mutex.locked) continue;
        core.report({Kind::Sync, mutex.changed_at,
                     concat("mutex ", id, " is still locked when the kernel ends"),
                     call(cures::kUnlock, " for it, on the same pipe.")});
    }
    for (const Flag& flag : core.flags) {
        if (!core.should_warn(Kind::Sync, flag.set_at)) continue;
        core.report(
            {Kind::Sync, flag.set_at,
             concat("flag ", flag.id, " of ", flag.event, " is still set when the kernel ends"),
             call(cures::kWaitFlag, " for it, with the same event and id.")});
    }
    const Registers& registers = core.registers;
    if (registers.cube.handed_over.any()) {
        core.report({Kind::Sync, registers.cube.handed_over_at,
                     "unit flags of L0C are still set when the kernel ends",
                     concat("Move all of the result out with a ",
                            core.launch.spell("unitFlag", "unit_flag"), " of 3.")});
    }
    if (registers.count_mode) {
        core.report({Kind::State, registers.count_mode_site,
                     "the mask is still in count mode when the kernel ends",
                     call(cures::kLeaveCountMode, " after the last call that needs it.")});
    }
    for (const scalar::Watch& watch : registers.scalar.watches) {
        if (watch.bytes.empty()) continue;
        core.report(
            {Kind::State, watch.site, "a watch on UB is still set when the kernel ends",
             concat("Call ", core.launch.spell("CheckLocalMemoryIA", "asc.check_local_memory_ia"),
                    " again, with the watch not enabled.")});
    }
    if (registers.atomic != AtomicOp::None) {
        core.report({Kind::State, registers.atomic_site,
                     "copies are still atomic when the kernel ends",
                     call(cures::kDisableAtomics, " after the last atomic copy.")});
    }
}

}  // namespace asc_model
