// How a tool, such as the checker, follows a launch.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "machine/finding.h"
#include "machine/hardware.h"

namespace asc_model {

class Core;
class Instruction;

// A step that orders pipes. Flags, barriers, queues and signals between cores are made of these.
struct Sync {
    enum class Step : uint8_t {
        Set,            // Once `pipe` has finished all that it was given, `token` is set.
        Wait,           // `pipe` starts nothing until `token` is set.
        Drain,          // No pipe starts anything until all have finished.
        Post,           // As Set, for other cores. `token` counts this core's posts.
        Receive,        // As Wait, for the post `token` of the core `sender`.
        Count,          // The last `sender` Receives took one from the counter of the flag `token`.
        WriteBack,      // The scalar unit's dirty cache lines go to GM.
        WriteBackLine,  // The same for the stores in `line`, from `first_byte` on.
        Store,          // The scalar unit is about to store at `first_byte` of GM.
        StoreUncached,  // The same, past its cache.
        Deliver,        // Another core has written the bytes `line` of `memory`.
    };

    Step step;
    Pipe pipe = Pipe::S;
    int token = 0;
    int sender = 0;
    Range line = {};  // Counted as `Region::base` is.
    int64_t first_byte = 0;
    Memory memory = Memory::GM;
    Site site = {};  // Of the wait that counts.
};

// Sees what one core does, in program order.
class Observer {
public:
    virtual ~Observer() = default;
    virtual void executed(const Instruction&) = 0;
    virtual void synchronized(const Sync&) = 0;
    // The kernel has returned on this core.
    virtual void finished() = 0;
};

class Tool {
public:
    // Called on any thread, as each core starts.
    virtual std::unique_ptr<Observer> observe(Core&) = 0;
    // Called last, if every core has finished.
    virtual void conclude(std::vector<Finding>&) = 0;

protected:
    ~Tool() = default;
};

}  // namespace asc_model
