// The instruction sets that the span kernels are built for, and the choice among them.
#pragma once

#include <string_view>

namespace asc_model::simd {

enum class Level { Portable, Avx2, Avx512 };

// The widest level that this CPU runs. It runs the narrower ones too.
Level widest_level();

// The level that a value of ASC_SIMD asks for, or `widest` if it is empty.
// Throws std::invalid_argument for an unknown name, or a level beyond `widest`.
Level parse_level(std::string_view name, Level widest);

// The level that ASC_SIMD asks for, and its name there.
Level asked_level();
const char* name_of(Level);

// Until this is called, the level is the one that ASC_SIMD asks for.
void use_level(Level level);

}  // namespace asc_model::simd
