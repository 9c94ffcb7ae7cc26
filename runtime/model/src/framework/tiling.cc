// A kernel's tiling data, and its tiling key.
#include "asc_model/tiling.h"

#include <atomic>

#include "instruction/execute.h"
#include "instruction/pointer.h"
#include "machine/core.h"

namespace asc_model {
namespace {

std::atomic<uint64_t> next_key = 0;

}  // namespace

void read_tiling(Site site, void* to, const void* from, int64_t bytes) noexcept {
    static constexpr Api api{{"GET_TILING_DATA", "GET_TILING_DATA"}, Pipe::S};
    static constexpr Parameter data{{"the tiling data", "the tiling data"}, Parameter::kNoArgument};
    execute(api, site, [&](Instruction& instruction) {
        const GlobalHandle source = global_at(instruction, from);
        instruction.bind(data, source, DType::UInt8, footprint::of_rows({0, bytes, 1, 0}))
            .read({0, bytes}, static_cast<std::byte*>(to));
    });
}

void set_tiling_key(uint64_t key) noexcept { next_key = key; }

uint64_t tiling_key() noexcept {
    const Core* const core = Core::current();
    return core ? core->launch.tiling_key : next_key.load();
}

}  // namespace asc_model
