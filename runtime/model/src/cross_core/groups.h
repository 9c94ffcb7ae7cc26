// Which cores a signal goes to or comes from.
#pragma once

#include "instruction/instruction.h"
#include "machine/scheduler.h"

namespace asc_model::cross_core {

// The scheduler's flags. Each mode has numbers of its own, and so have the calls that use no flag.
constexpr int channel(int mode, int id) { return mode * 32 + id; }
inline constexpr int kBarrierChannel = channel(5, 0);
inline constexpr int kMixedBarrierChannel = channel(5, 1);
inline constexpr int kTurnChannel = channel(5, 2);
inline constexpr int kMatmulChannels = channel(5, 16);  // Two for each of eight objects.
inline constexpr int kWorkspaceChannels = channel(6, 0);

// Cores of different blocks can wait for each other only if all are under way at once.
void require_all_resident(const Instruction&);

// The launch's cores of this core's kind.
CoreSet kin_of(const Instruction&);
// The cores of one kind in this core's block.
CoreSet in_block(const Core&, CoreKind);
// This core's place in `kin_of`.
int rank_of(const Core&);

}  // namespace asc_model::cross_core
