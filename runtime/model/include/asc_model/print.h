// The values that a kernel hands to `printf`.
#pragma once

#include "asc_model/scalar.h"

namespace asc_model {

struct Printed {
    Scalar number;
    const char* text = nullptr;

    Printed() = default;
    Printed(const char* text) : text(text) {}
    Printed(const void* address) : number(reinterpret_cast<uint64_t>(address)) {}
    template <typename T, typename = decltype(static_cast<double>(T()))>
    Printed(T value) : number(value) {}
};

struct PrintList {
    const Printed* values;
    int count;
};

}  // namespace asc_model
