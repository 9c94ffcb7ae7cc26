// Chooses the span kernels for this CPU.
#include "simd/level.h"

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "simd/kernels.h"

namespace asc_model::simd {
namespace {

constexpr std::string_view kNames[] = {"portable", "avx2", "avx512"};

const Kernels& kernels_of([[maybe_unused]] Level level) {
#if defined(__x86_64__)
    if (level == Level::Avx512) return kAvx512Kernels;
    if (level == Level::Avx2) return kAvx2Kernels;
#endif
    return kPortableKernels;
}

}  // namespace

std::atomic<const Kernels*> chosen_kernels{nullptr};

Level widest_level() {
#if defined(__x86_64__)
    // Every CPU with AVX2 has F16C.
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return Level::Portable;
    const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return avx512 ? Level::Avx512 : Level::Avx2;
#else
    return Level::Portable;
#endif
}

Level parse_level(std::string_view name, Level widest) {
    if (name.empty()) return widest;
    std::string choices;
    for (int level = 0; level <= static_cast<int>(widest); ++level) {
        if (name == kNames[level]) return static_cast<Level>(level);
        choices.append(level ? ", " : "").append(kNames[level]);
    }
    throw std::invalid_argument("ASC_SIMD is '" + std::string(name) +
                                "', which is not an instruction set of this CPU. Unset it, or "
                                "set it to one of: " +
                                choices);
}

void use_level(Level level) { chosen_kernels.store(&kernels_of(level), std::memory_order_relaxed); }

Level asked_level() {
    const char* name = std::getenv("ASC_SIMD");
    return parse_level(name ? name : "", widest_level());
}

const char* name_of(Level level) { return kNames[static_cast<int>(level)].data(); }

const Kernels& choose_kernels() {
    use_level(asked_level());
    return kernels();
}

}  // namespace asc_model::simd
