// The inputs, outputs and attributes of a call, as an operator's host functions see them.
#pragma once

#include <vector>

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

namespace gert {

struct StorageFormat {
    ge::Format GetOriginFormat() const { return format; }
    ge::Format GetStorageFormat() const { return format; }

    ge::Format format = ge::FORMAT_ND;
};

struct CompileTimeTensorDesc : StorageFormat {
    ge::DataType GetDataType() const { return dtype; }
    const StorageFormat& GetFormat() const { return *this; }

    ge::DataType dtype = ge::DT_UNDEFINED;
};

struct Tensor : CompileTimeTensorDesc {
    int64_t GetShapeSize() const { return shape.storage.GetShapeSize(); }
    const StorageShape& GetShape() const { return shape; }
    const Shape& GetOriginShape() const { return shape.origin; }
    const Shape& GetStorageShape() const { return shape.storage; }
    // Null unless the values are on the host: those of a scalar, or of an input with ValueDepend.
    template <typename T>
    const T* GetData() const {
        return static_cast<const T*>(host_values);
    }

    StorageShape shape;
    const void* host_values = nullptr;
};

class ContinuousVector {
public:
    size_t GetSize() const { return count; }
    const void* GetData() const { return bytes.data(); }

    size_t count = 0;
    std::vector<char> bytes;
};

template <typename T>
struct TypedContinuousVector : ContinuousVector {
    const T* GetData() const { return reinterpret_cast<const T*>(bytes.data()); }
};

class RuntimeAttrs {
public:
    struct Attribute {
        bool is_list = false;
        ContinuousVector values;
    };

    size_t GetAttrNum() const { return attributes.size(); }

    // A list is a ContinuousVector, and a string is its characters.
    template <typename T>
    const T* GetAttrPointer(size_t index) const {
        if (index >= attributes.size()) return nullptr;
        const ContinuousVector& values = attributes[index].values;
        return static_cast<const T*>(attributes[index].is_list ? &values : values.GetData());
    }
    const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
    const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
    const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
    const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
    auto GetListFloat(size_t index) const {
        return GetAttrPointer<TypedContinuousVector<float>>(index);
    }
    auto GetListInt(size_t index) const {
        return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
    }

    std::vector<Attribute> attributes;
};

}  // namespace gert
