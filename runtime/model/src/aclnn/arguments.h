// What the handles of `acl_meta.h` stand for.
#pragma once

#include <string>
#include <vector>

#include "aclnn/acl_meta.h"
#include "graph/types.h"

namespace asc_model::aclnn {

using Dims = std::vector<int64_t>;

// Numbers on the host.
struct Values {
    ge::DataType dtype;
    size_t count;
    std::vector<char> bytes;

    // As C converts them. Throws for a dtype that is no plain number.
    Values as(ge::DataType) const;
};

// Throws for a shape that no tensor can have.
Dims contiguous_strides(const Dims& shape);
std::string text_of(const Dims&);

}  // namespace asc_model::aclnn

struct aclTensor {
    asc_model::aclnn::Dims shape, strides, storage_shape;
    int64_t offset;
    ge::DataType dtype;
    ge::Format format;
    char* storage;

    int64_t size() const;
    int64_t bytes() const { return bytes_of(size()); }
    int64_t bytes_of(int64_t count) const {
        return (count * asc_model::kind_of(dtype).bits + 7) / 8;
    }
    char* data() const { return storage + bytes_of(offset); }
    bool is_contiguous() const;
};

struct aclScalar : asc_model::aclnn::Values {};
struct aclIntArray : asc_model::aclnn::Values {};
struct aclFloatArray : asc_model::aclnn::Values {};
struct aclBoolArray : asc_model::aclnn::Values {};

struct aclTensorList {
    std::vector<const aclTensor*> items;
};
struct aclScalarList {
    std::vector<const aclScalar*> items;
};
