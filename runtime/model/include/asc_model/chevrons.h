// What asc-cc turns a kernel and its launch into.
//
//     __global__ void add(float* x) { BODY }     void add(float* x) { enter(..., [=] { BODY }); }
//     add<<<8, 0, stream>>>(x);                  (Chevrons(site, 8, 0, stream), add(x));
//
// So a launch is an ordinary call, with C++'s own overloads, deduction and conversions, and the
// kernel's type stays with its definition.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "asc_model/kernel.h"
#include "asc_model/simt/threads.h"
#include "asc_model/site.h"

namespace asc_model {

// While it lives, the next kernel that this thread calls is launched as it says.
class ASC_MODEL_API Chevrons {
public:
    Chevrons(Site, int64_t blocks, int64_t dynamic_ub = 0, void* stream = nullptr) noexcept;
    // Before CANN 9, the second item was a pointer that had to be null.
    template <typename Pointer,
              typename = decltype(static_cast<const void*>(*static_cast<Pointer*>(nullptr)))>
    Chevrons(Site site, int64_t blocks, Pointer, void* stream = nullptr) noexcept
        : Chevrons(site, blocks, 0, stream) {}
    Chevrons(const Chevrons&) = delete;
    ~Chevrons();

    const Site site;
    const int64_t blocks;
    const int64_t dynamic_ub;
    void* const stream;
    Chevrons* const outer;  // A launch's arguments may launch too.
    bool taken = false;
    dim3 grid{0}, threads{0};  // Only for a pure SIMT kernel.
};

// `<<<grid, threads, dynamic_ub, stream>>>`, in a source that is built with `--enable-simt`.
struct SimtChevrons : Chevrons {
    SimtChevrons(Site site, dim3 grid, dim3 threads, int64_t dynamic_ub = 0,
                 void* stream = nullptr) noexcept
        : Chevrons(site, blocks_in(grid), dynamic_ub, stream) {
        this->grid = grid;
        this->threads = threads;
    }

    static int64_t blocks_in(dim3 grid) {
        const double blocks = 1.0 * grid.x * grid.y * grid.z;
        return blocks < INT32_MAX ? blocks : INT32_MAX;
    }
};

// The launch that the next kernel will take, or null.
ASC_MODEL_API Chevrons* next_launch() noexcept;

// A kernel's place, and what it was built for.
struct Definition {
    Site site;
    const char* soc;
    bool auto_sync;
    KernelMetaType type;
    int64_t ub_bytes;  // ASC_UB_SIZE
};

// With these, a library prepares each of its own launches and reports on it, as acl_model.h
// describes. Both may throw. `refusal` is null if the kernel has run.
struct LaunchHooks {
    void (*before)(const void* arguments, size_t bytes);
    void (*after)(Site launch, Site kernel, const char* refusal);
};

// asc-cc gives each source empty ones, which a library's own override.
extern const LaunchHooks launch_hooks __attribute__((visibility("hidden")));

// Launches a kernel. Under ICPU_RUN_KF, where a core runs already, it only calls `run`.
ASC_MODEL_API void enter_kernel(const Definition&, void (*run)(const char* closure),
                                const void* closure, size_t bytes, const LaunchHooks*);

template <typename Body>
void enter(const Definition& definition, const Body& body) {
    // Each core has its own copy of the arguments.
    const auto run = [](const char* closure) { Body (*reinterpret_cast<const Body*>(closure))(); };
    enter_kernel(definition, run, &body, sizeof body, &launch_hooks);
}

template <typename Body>
void enter_threads(const Definition& definition, const Body& body) {
    const Chevrons* const launch = next_launch();
    const dim3 grid = launch ? launch->grid : 0, threads = launch ? launch->threads : 0;
    const Site site = launch ? launch->site : definition.site;
    enter(definition, [=] { simt::run_threads(site, threads, &grid, body); });
}

template <int Cubes, int Vectors>
constexpr KernelMetaType mixed() {
    static_assert((Cubes == 0 && Vectors == 1) || (Cubes == 1 && Vectors >= 0 && Vectors <= 2),
                  "no chip has this __mix__. Give it (0, 1), (1, 0), (1, 1) or (1, 2).");
    if (Cubes == 0) return KERNEL_TYPE_MIX_AIV_1_0;
    if (Vectors == 0) return KERNEL_TYPE_MIX_AIC_1_0;
    return Vectors == 1 ? KERNEL_TYPE_MIX_AIC_1_1 : KERNEL_TYPE_MIX_AIC_1_2;
}

// Names the chip that `aclrtGetSocName` and PlatformAscendCManager speak of.
ASC_MODEL_API bool choose_chip(const char* soc) noexcept;

}  // namespace asc_model
