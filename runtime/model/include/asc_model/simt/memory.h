// What the calls of the SIMT layer do through a pointer.
#pragma once

#include "asc_model/pointers.h"
#include "asc_model/type_sets.h"

namespace asc_model::simt {

enum class Change : uint8_t { Add, Sub, Exch, Max, Min, Inc, Dec, And, Or, Xor, Cas };

// Returns what the element held.
ASC_MODEL_API Scalar change(Site, Change, void* address, Scalar value, Scalar expected) noexcept;
// Whether the pointers are C++'s own, which may also point into a thread's stack.
ASC_MODEL_API bool has_plain_pointers() noexcept;

template <typename T>
T atomic(Site site, Change kind, T* address, Same<T> value, Same<T> expected = {}) {
    if constexpr (__is_constructible(Scalar, T))
        return change(site, kind, address, value, expected).template as<T>();
    return {};  // The caller has refused this type.
}

template <typename T>
T load(Site site, const T* address) {
    return has_plain_pointers() ? *address : element_of(site, address, 0);
}

template <typename T>
void store(Site site, T* address, Same<T> value) {
    has_plain_pointers() ? void(*address = value)
                         : write_element(site, address, 0, sizeof(T), &value);
}

// Takes a result from a function of the C library, and then stores it.
template <typename T>
struct Stored {
    Site site;
    T* address;
    T value = {};

    operator T*() { return &value; }
    ~Stored() { store(site, address, value); }
};

inline double length_at(Site site, const float* first, int count) {
    double length = 0;
    for (int i = 0; i < count; ++i) length = __builtin_hypot(length, load(site, first + i));
    return length;
}

}  // namespace asc_model::simt
