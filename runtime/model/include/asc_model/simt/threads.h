// The threads of a SIMT function: starting them, and where each stands.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"
#include "asc_model/site.h"

struct dim3 {
    uint32_t x, y, z;

    constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
};

namespace asc_model {

// The compiler driver starts each SIMT function with it.
ASC_MODEL_API void enter_simt(int64_t max_threads, Site = Site::here()) noexcept;

namespace simt {

enum class Variable : uint8_t { ThreadIdx, BlockDim, BlockIdx, GridDim };

// Without a grid, each vector core of the launch is one block.
ASC_MODEL_API void run_threads(Site, dim3 block, const dim3* grid, void (*run)(const void*),
                               const void* closure) noexcept;
ASC_MODEL_API const dim3& variable(Site, Variable) noexcept;
ASC_MODEL_API int rank(Site) noexcept;
ASC_MODEL_API void wait_for_block(Site) noexcept;

constexpr uint32_t count_of(dim3 shape) { return shape.x * shape.y * shape.z; }

// Each thread has its own copy of what `body` has captured.
template <typename Body>
void run_threads(Site site, dim3 block, const dim3* grid, const Body& body) {
    const auto run = [](const void* closure) { Body (*static_cast<const Body*>(closure))(); };
    run_threads(site, block, grid, run, &body);
}

// These are objects and no macros, since kernels often give their own variables the same names.
struct BuiltIn {
    Variable which;

    operator dim3() const { return variable({}, which); }
};

// The compiler driver turns `threadIdx.x` into `value_of(threadIdx).x`, whatever the name means.
ASC_MODEL_INLINE const dim3& value_of(const BuiltIn& built_in, Site site = Site::here()) {
    return variable(site, built_in.which);
}

template <typename T>
constexpr T& value_of(T& own) {
    return own;
}

// The first argument of `asc_vf_call`, which brings the call's place along.
struct Threads {
    dim3 shape;
    Site site;

    Threads(dim3 shape, Site site = Site::here()) : shape(shape), site(site) {}
    Threads(uint32_t x, uint32_t y = 1, uint32_t z = 1, Site site = Site::here())
        : shape(x, y, z), site(site) {}
};

}  // namespace simt
}  // namespace asc_model
