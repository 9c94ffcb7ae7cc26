// Reads the capsule that an array's `__dlpack__` returns. The layouts are those of DLPack 1.
#pragma once

#include <pybind11/pybind11.h>

#include <cstdint>

namespace asc_bindings {

struct DlpackTensor {
    char* data;
    int32_t device_type;
    int32_t device_id;
    int32_t ndim;
    uint8_t type_code;
    uint8_t bits;
    uint16_t lanes;
    int64_t* shape;
    int64_t* strides;  // In elements, or null for row-major order.
    uint64_t byte_offset;
};

struct DlpackVersioned {
    static constexpr uint64_t kReadOnly = 1;
    static constexpr uint64_t kCopied = 2;

    uint32_t major;
    uint32_t minor;
    void* context;
    void (*deleter)(DlpackVersioned*);
    uint64_t flags;
    DlpackTensor tensor;
};

// The capsule is not consumed: its array lives as long as it does.
inline pybind11::tuple describe_dlpack(const pybind11::capsule& capsule) {
    const bool versioned = PyCapsule_IsValid(capsule.ptr(), "dltensor_versioned");
    void* const pointer =
        PyCapsule_GetPointer(capsule.ptr(), versioned ? "dltensor_versioned" : "dltensor");
    if (!pointer) throw pybind11::error_already_set();
    const auto* const managed = versioned ? static_cast<const DlpackVersioned*>(pointer) : nullptr;
    if (managed && managed->major != 1)
        throw pybind11::type_error("only version 1 of DLPack is known");
    const DlpackTensor& tensor =
        managed ? managed->tensor : *static_cast<const DlpackTensor*>(pointer);

    int64_t elements = 1;
    bool contiguous = true;
    for (int axis = tensor.ndim - 1; axis >= 0; --axis) {
        contiguous &=
            !tensor.strides || tensor.shape[axis] == 1 || tensor.strides[axis] == elements;
        elements *= tensor.shape[axis];
    }
    const int bits = tensor.bits * tensor.lanes;
    const bool writable =
        !managed || !(managed->flags & (DlpackVersioned::kReadOnly | DlpackVersioned::kCopied));
    return pybind11::make_tuple(reinterpret_cast<uintptr_t>(tensor.data) + tensor.byte_offset,
                                elements * bits / 8, writable, contiguous || elements == 0,
                                tensor.device_type, tensor.lanes == 1 ? int{tensor.type_code} : -1,
                                bits);
}

}  // namespace asc_bindings
