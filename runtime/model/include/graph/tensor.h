// The shape that the host's tiling functions take, under the name that CANN's graph engine gives
// it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <vector>

namespace ge {

class Shape {
public:
    Shape() = default;
    explicit Shape(const std::vector<int64_t>& dims) : dims_(dims) {}

    std::vector<int64_t> GetDims() const { return dims_; }
    size_t GetDimNum() const { return dims_.size(); }
    int64_t GetDim(size_t index) const { return index < dims_.size() ? dims_[index] : 0; }

    // The number of elements, or 0 if there is no dimension.
    int64_t GetShapeSize() const {
        uint64_t size = !dims_.empty();
        for (const int64_t dim : dims_) size *= static_cast<uint64_t>(dim);
        return static_cast<int64_t>(size);
    }

private:
    std::vector<int64_t> dims_;
};

}  // namespace ge

namespace AscendC {
using TensorShape = ge::Shape;
}  // namespace AscendC
