// The values that a kernel hands to `printf`.
#pragma once

#include "asc_model/scalar.h"
#include "asc_model/site.h"

namespace asc_model {

// No default argument can follow a pack, so the format brings the place of the call with it.
struct Format {
    const char* text;
    Site site;

    Format(const char* text, Site site = Site::here()) : text(text), site(site) {}
    operator const char*() const { return text; }
};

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
