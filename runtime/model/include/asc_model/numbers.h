// An array of numbers, as an argument.
#pragma once

#include "asc_model/compiler.h"

namespace asc_model {

// A zero is also a null pointer, which a widened integer parameter would match no better than a
// pointer does. A conversion to this type loses to both.
template <typename T>
struct Numbers {
    ASC_MODEL_INLINE Numbers(const T* first) : first(first) {}
    ASC_MODEL_INLINE operator const T*() const { return first; }

    const T* first;
};

}  // namespace asc_model
