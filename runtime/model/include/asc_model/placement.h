// Where the author puts a buffer of a queue.
#pragma once

#include "asc_model/handles.h"
#include "asc_model/site.h"
#include "asc_model/tuple.h"

namespace asc_model {

// No default argument can follow a pack, so it brings the place of the call with it.
struct Placement {
    template <typename Address, typename Bytes>
    ASC_MODEL_INLINE Placement(const AscendC::Std::tuple<Address, Bytes>& pair,
                               Site site = Site::here())
        : address(pair.first), bytes(pair.rest.first), site(site) {}

    int64_t address;
    int64_t bytes;
    Site site;
};

ASC_MODEL_API void place_buffers(Site, QueueHandle&, const Placement*, int count) noexcept;

}  // namespace asc_model
