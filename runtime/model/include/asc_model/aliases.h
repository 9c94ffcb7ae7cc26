// The other names that Ascend C has for its types.
#pragma once

#include "asc_model/api.h"

enum event_t {
    EVENT_ID0,
    EVENT_ID1,
    EVENT_ID2,
    EVENT_ID3,
    EVENT_ID4,
    EVENT_ID5,
    EVENT_ID6,
    EVENT_ID7
};

namespace AscendC {

using MutexID = uint8_t;
using QuePosition = TPosition;
using TEventID = int8_t;
using TTagType = int32_t;

template <TPosition pos, int32_t depth = 1, int32_t mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

}  // namespace AscendC
