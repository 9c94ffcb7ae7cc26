// The macros with which a kernel reads its tiling data, and tests its tiling key.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"
#include "asc_model/site.h"

namespace asc_model {

// Copies bytes out of global memory, within the bounds of the array that they start in.
ASC_MODEL_API void read_tiling(Site, void* to, const void* from, int64_t bytes) noexcept;

// The key of the launches that follow, unless the kernel was built for one.
ASC_MODEL_API void set_tiling_key(uint64_t) noexcept;
// In a kernel, the key that its launch was given.
ASC_MODEL_API uint64_t tiling_key() noexcept;

// The source of a copy may be given as an object, or as a pointer to it.
template <typename T>
ASC_MODEL_INLINE const void* tiling_source(const T& object) {
    return &object;
}
template <typename T>
ASC_MODEL_INLINE const void* tiling_source(T* const& pointer) {
    return pointer;
}

}  // namespace asc_model

// CANN builds a kernel once for each key, with this macro defined.
#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR (asc_model::tiling_key())
#endif
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))

// Only the default matters to a kernel. The others tell CANN's host side how large the data is.
#define REGISTER_TILING_DEFAULT(type) using AscModelTiling = type
#define REGISTER_TILING_FOR_TILINGKEY(keys, type) \
    static_assert(__is_trivially_copyable(type), "tiling data is copied as bytes")
#define REGISTER_NONE_TILING using AscModelTiling = void

#define GET_TILING_DATA_WITH_STRUCT(type, name, address) \
    type name;                                           \
    asc_model::read_tiling(asc_model::Site::here(), &name, address, sizeof name)
#define GET_TILING_DATA(name, address) GET_TILING_DATA_WITH_STRUCT(AscModelTiling, name, address)
#define GET_TILING_DATA_MEMBER(type, member, name, address) \
    GET_TILING_DATA_WITH_STRUCT(                            \
        decltype(type::member), name,                       \
        reinterpret_cast<const char*>(address) + __builtin_offsetof(type, member))

#define __tiling_data_ptr__
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, address) \
    type* const name = reinterpret_cast<type*>(address)

#define COPY_TILING_WITH_STRUCT(type, source, name) \
    type asc_model_copy_##name;                     \
    type* const name = &asc_model_copy_##name;      \
    __builtin_memcpy(name, asc_model::tiling_source(source), sizeof *name)
#define COPY_TILING_WITH_ARRAY(type, count, source, name) \
    type asc_model_copy_##name[count];                    \
    auto* const name = &asc_model_copy_##name;            \
    __builtin_memcpy(name, source, sizeof *name)
