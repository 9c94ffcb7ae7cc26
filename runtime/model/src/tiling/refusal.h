// How the host's tiling API says why a call has failed.
#pragma once

#include <cstdint>
#include <cstdio>

#include "machine/text.h"

namespace asc_model::host {

// Writes the reason to stderr, and gives the status of a failure.
template <typename... Parts>
int32_t refuse(const char* function, const Parts&... reason) {
    std::fputs(concat("error: ", function, ": ", reason..., "\n").c_str(), stderr);
    return -1;
}

}  // namespace asc_model::host
