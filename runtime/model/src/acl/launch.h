// The launch behind ACL's call and behind `<<<>>>`.
#pragma once

#include "acl/acl.h"
#include "asc_model/chip_table.h"
#include "asc_model/kernel.h"
#include "asc_model/tiling.h"

namespace asc_model::acl {

struct Request {
    Kernel kernel;
    int64_t blocks;
    const void* arguments;
    const Chip* chip = nullptr;  // Null for the one that the launch was prepared with.
    bool auto_sync = true;
    uint64_t tiling_key = asc_model::tiling_key();
};

// Throws std::invalid_argument for a bad request. A kernel's fault fails the next wait instead.
aclError launch(aclrtStream, const Request&);

}  // namespace asc_model::acl
