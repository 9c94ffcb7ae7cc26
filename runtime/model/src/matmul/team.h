// A product that several cores of a block ask for together, and that one of them computes.
#pragma once

#include "matmul/state.h"

namespace asc_model::matmul {

// Stops the kernel if its type does not suit the object's.
Team team_for(const Instruction&, const State&);

// Stops the kernel in a call that a team cannot make.
void require_no_team(const Instruction&, const State&);

// Whether this core computes. If so, its work then comes after the copies of all the others.
bool gather_team(const Instruction&, const State&);

// Tells the others that the product is stored, from the core that computed it.
void release_team(const Instruction&, const State&);

// Waits for the product, if another core computes it.
void await_team(const Instruction&, const State&);

}  // namespace asc_model::matmul
