// Finds the tiling of a matmul.
#pragma once

#include <stdexcept>

#include "asc_model/host_state.h"

namespace asc_model::host {

// No tiling exists. The message gives the cause and the cure.
struct Impossible : std::runtime_error {
    using runtime_error::runtime_error;
};

// Sets `found` and `cores_along`, or throws Impossible.
void find_tiling(Matmul&);

}  // namespace asc_model::host
