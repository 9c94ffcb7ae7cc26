// Refuses, by name, each function of the host that only CANN's library computes.
#include <type_traits>

#include "asc_model/host_api.h"
#include "tiling/refusal.h"

namespace asc_model::host {
namespace {

// Gives what means failure in a result of that type.
template <typename Result>
Result leave_to_cann(const char* function) {
    const int32_t status = refuse(
        function, "the CPU model does not compute it. Build for an NPU, with CANN's library.");
    return static_cast<Result>(std::is_same_v<Result, bool> ? 0 : status);
}

}  // namespace
}  // namespace asc_model::host

#include "asc_model/host_refusals.inc"
