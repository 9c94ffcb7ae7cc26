// Arrays in a core's own memories, and the elements that a Python kernel reaches by pointers.
//
// A pointer into such a memory has two forms, and the library takes either. `GetPhyAddr` gives an
// offset, as on the chip. An array has a host address, which C++ can follow.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"
#include "asc_model/site.h"

namespace asc_model {

enum class Space : uint8_t { UB, L1, L0A, L0B, L0C, BT, FB };

// One `key` is one array. With no key, it is the launch's dynamic memory.
ASC_MODEL_API void* place_array(Site, Space, int64_t bytes, const void* key) noexcept;
// The host address for a pointer into UB.
ASC_MODEL_API void* reach_ub(const volatile void* address) noexcept;
ASC_MODEL_API void read_element(Site, const void* first, int64_t index, int bytes,
                                void* value) noexcept;
ASC_MODEL_API void write_element(Site, void* first, int64_t index, int bytes,
                                 const void* value) noexcept;

// The initializer that the compiler driver gives each array's declaration.
template <typename Declaration>
struct LocalArray {
    Site site;
    Space space;

    template <typename Array>
    operator Array&() const {
        static char key;
        return *static_cast<Array*>(place_array(site, space, sizeof(Array), &key));
    }
};

template <typename Declaration>
LocalArray<Declaration> local_array(Space space, Declaration, Site site = Site::here()) {
    return {site, space};
}

struct DynamicArray {
    Site site;
    Space space;

    template <typename Array>
    operator Array&() const {
        return *static_cast<Array*>(place_array(site, space, 0, nullptr));
    }
};

inline DynamicArray dynamic_array(Space space, Site site = Site::here()) { return {site, space}; }

// Makes a parameter of a vector function a pointer that C++ can follow.
template <typename Pointer>
ASC_MODEL_INLINE void reach(const Pointer& parameter) {
    *(void**)&parameter = reach_ub(parameter);
}

template <typename T>
ASC_MODEL_INLINE T element_of(Site site, const T* first, int64_t index) {
    T value;
    read_element(site, first, index, sizeof(T), &value);
    return value;
}

// Any byte but zero is true.
ASC_MODEL_INLINE bool element_of(Site site, const bool* first, int64_t index) {
    return element_of(site, reinterpret_cast<const uint8_t*>(first), index) != 0;
}

template <typename T>
struct ElementPlace {
    Site site;
    T* first;
    int64_t index;

    ASC_MODEL_INLINE void operator=(T value) const {
        write_element(site, first, index, sizeof(T), &value);
    }
};

template <typename T>
ASC_MODEL_INLINE ElementPlace<T> place_of(Site site, T* first, int64_t index) {
    return {site, first, index};
}

}  // namespace asc_model

#define ASC_READ(...) asc_model::element_of(asc_model::Site{__FILE__, __LINE__}, __VA_ARGS__)
#define ASC_WRITE(...) asc_model::place_of(asc_model::Site{__FILE__, __LINE__}, __VA_ARGS__)
