// What one core remembers of the signals that it has exchanged with others.
#pragma once

#include <array>
#include <cstddef>
#include <set>

namespace asc_model {

inline constexpr int kCrossCoreFlags = 16;
inline constexpr int kMostSets = 15;  // That a flag's counter holds.

struct SignalState {
    // A flag in a mode in which the core itself takes part.
    struct Flag {
        int sets = 0;  // Less its waits.
        int mode = 0;
    };
    std::array<Flag, kCrossCoreFlags> flags;

    std::set<const std::byte*> barrier_slots;  // Where in GM it has counted barriers.

    // For blocks that take turns.
    bool takes_turns = false;
    int turns_begun = 0;
    int turns_ended = 0;
};

}  // namespace asc_model
