// Flags that kernels make for themselves: one core stores an element of global memory, and another
// reads it in a loop until it changes. Such a read hears all that the storing core had waited for.
#pragma once

#include <map>
#include <mutex>

#include "checker/flag_counters.h"
#include "checker/timeline.h"
#include "machine/source_text.h"

namespace asc_model {

// What a signal between cores carries.
struct Message {
    Clock clock;
    uint32_t generation;
    PostsHeard posts;
};

class Mailboxes {
public:
    using Letters = std::map<int, Message>;  // The last from each core.

    // Called before the store, so that whoever sees its value finds the letter.
    void post(int64_t address, int sender, Message);
    // Empty unless one has come since the box's `version`, which is brought up to date.
    Letters collect(int64_t address, uint64_t& version);

    // Whether the call at a site is repeated until something else happens. This is read from the
    // text, since a wait whose flag is set already runs just as a single read does.
    bool is_wait(const SourceText&, Site);

private:
    struct Box {
        Letters letters;
        uint64_t version = 0;
    };

    std::mutex mutex_;
    std::map<int64_t, Box> boxes_;
    std::map<std::pair<const char*, int>, bool> waits_;
};

}  // namespace asc_model
