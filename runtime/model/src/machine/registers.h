// The control registers of a core, as they are when a kernel starts.
#pragma once

#include "asc_model/scalar.h"
#include "asc_model/site.h"
#include "cube/registers.h"
#include "instruction/lanes.h"
#include "machine/hardware.h"
#include "scalar/registers.h"
#include "vector/registers.h"

namespace asc_model {

struct Registers {
    LaneMask mask = LaneMask::first(LaneMask::kLanes);
    bool count_mode = false;  // `mask.low` is a number of elements.
    Site count_mode_site;

    AtomicOp atomic = AtomicOp::None;
    DType atomic_type = DType::Float32;
    Site atomic_site;

    bool has_pad_value = false;
    Scalar pad_value;

    scalar::Registers scalar;
    vector::Registers vector;
    cube::Registers cube;
};

}  // namespace asc_model
