// What the scalar unit remembers from one instruction to the next.
#pragma once

#include <array>
#include <cstdint>

#include "asc_model/site.h"
#include "machine/hardware.h"

namespace asc_model {
class Instruction;
}

namespace asc_model::scalar {

// Bytes of UB that some pipes must not touch.
struct Watch {
    Range bytes = {0, 0};
    uint8_t readers = 0;  // A bit for each pipe.
    uint8_t writers = 0;
    Site site;
};

inline constexpr uint64_t kDefaultControl = uint64_t{1} << 60;

struct Registers {
    uint64_t control = kDefaultControl;  // The fields that no other register of the model holds.
    uint16_t store_type = 0;
    uint16_t store_op = 0;
    std::array<const void*, 2> contexts = {};
    bool released_next_task = false;
    bool awaited_last_task = false;

    bool watching = false;
    std::array<Watch, 4> watches;
};

// Stops the kernel if the instruction touches what a watch forbids.
void check_watches(const Instruction&);

}  // namespace asc_model::scalar
