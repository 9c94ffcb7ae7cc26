// A fault that the model found in a kernel.
#pragma once

#include <cstdint>
#include <string>

#include "asc_model/site.h"

namespace asc_model {

enum class Kind : uint8_t {
    Race,
    CrossCoreRace,
    OutOfBounds,
    Misaligned,
    Uninitialized,
    Capacity,
    Queue,
    Sync,
    Deadlock,
    Parameter,
    State,
    Arithmetic,
    Assert,
};

constexpr const char* name_of(Kind kind) {
    constexpr const char* names[] = {
        "race",     "cross-core-race", "out-of-bounds", "misaligned", "uninitialized",
        "capacity", "queue",           "sync",          "deadlock",   "parameter",
        "state",    "arithmetic",      "assert"};
    return names[static_cast<int>(kind)];
}

// A second line that has a part in a fault, such as the other access of a race.
struct Related {
    Site site = {};
    std::string role = {};
};

struct Finding {
    Kind kind;
    Site site;
    std::string message;
    std::string cure;
    Related related = {};
    Site caller = {};    // Who called the prelude function that `site` may lie in.
    bool fatal = false;  // The hardware would trap or hang.
    int core = 0;
};

}  // namespace asc_model
