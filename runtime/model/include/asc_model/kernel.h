// How a binary offers a kernel to the model.
#pragma once

#include <stddef.h>

#include "asc_model/compiler.h"
#include "asc_model/core_kinds.h"

namespace asc_model {

struct Kernel {
    void (*run)(const char* arguments);
    size_t argument_bytes;
    const char* file;  // The name that the kernel's own source has in a `Site`.
    KernelMetaType type = KERNEL_TYPE_MAX;
};

// Unpacks arguments that lie as on an NPU: in order, each aligned to its type and to 4 bytes.
template <size_t Offset, typename... Parameters>
struct Arguments {
    static constexpr size_t kEnd = Offset;

    template <auto Function, typename... Values>
    ASC_MODEL_INLINE static void call(const char*, const Values&... values) {
        Function(values...);
    }
};

template <size_t Offset, typename First, typename... Rest>
struct Arguments<Offset, First, Rest...> {
    static constexpr size_t kAlignment = alignof(First) < 4 ? 4 : alignof(First);
    static constexpr size_t kStart = (Offset + kAlignment - 1) / kAlignment * kAlignment;
    using Next = Arguments<kStart + sizeof(First), Rest...>;
    static constexpr size_t kEnd = Next::kEnd;

    template <auto Function, typename... Values>
    ASC_MODEL_INLINE static void call(const char* packed, const Values&... values) {
        Next::template call<Function>(packed, values...,
                                      *reinterpret_cast<const First*>(packed + kStart));
    }
};

template <auto Function, typename... Parameters>
constexpr Kernel describe_kernel(void (*)(Parameters...), const char* file, KernelMetaType type) {
    using Packed = Arguments<0, Parameters...>;
    return {[](const char* packed) { Packed::template call<Function>(packed); }, Packed::kEnd, file,
            type};
}

}  // namespace asc_model

#define ASC_MODEL_KERNEL(function, type) \
    asc_model::describe_kernel<function>(function, __FILE__, type)

// Lets `aclrtBinaryGetFunction` find a kernel by its name.
#define ASC_MODEL_EXPORT(name, type)                                           \
    extern "C" ASC_MODEL_API const asc_model::Kernel asc_model_kernel_##name = \
        ASC_MODEL_KERNEL(name, type);
