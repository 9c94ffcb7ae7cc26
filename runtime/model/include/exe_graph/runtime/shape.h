// Shapes, as an operator's host functions see them.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <algorithm>
#include <initializer_list>

namespace gert {

class Shape {
public:
    static constexpr size_t kMaxDimNum = 25;
    static constexpr int64_t kInvalidDimValue = INT64_MIN;

    Shape() = default;
    Shape(std::initializer_list<int64_t> dims) {
        for (const int64_t dim : dims) AppendDim(dim);
    }

    bool operator==(const Shape& other) const {
        return std::equal(dims_, dims_ + rank_, other.dims_, other.dims_ + other.rank_);
    }
    bool operator!=(const Shape& other) const { return !(*this == other); }

    // The number of elements, or kInvalidDimValue if that overflows.
    int64_t GetShapeSize() const {
        int64_t size = 1;
        for (size_t i = 0; i < rank_; ++i)
            if (__builtin_mul_overflow(size, dims_[i], &size)) return kInvalidDimValue;
        return size;
    }
    bool IsScalar() const { return rank_ == 0; }
    void SetScalar() { rank_ = 0; }
    size_t GetDimNum() const { return rank_; }
    void SetDimNum(size_t rank) { rank_ = std::min(rank, kMaxDimNum); }
    int64_t GetDim(size_t index) const {
        return index < kMaxDimNum ? dims_[index] : kInvalidDimValue;
    }
    const int64_t& operator[](size_t index) const { return dims_[index]; }
    int64_t& operator[](size_t index) { return dims_[index]; }
    void SetDim(size_t index, int64_t dim) {
        if (index >= kMaxDimNum) return;
        dims_[index] = dim;
        rank_ = std::max(rank_, index + 1);
    }
    Shape& AppendDim(int64_t dim) {
        SetDim(rank_, dim);
        return *this;
    }

private:
    size_t rank_ = 0;
    int64_t dims_[kMaxDimNum] = {};
};

// The shape that the caller thinks of, and the one in memory, which differs in a tiled format.
struct StorageShape {
    const Shape& GetOriginShape() const { return origin; }
    const Shape& GetShape() const { return origin; }
    const Shape& GetStorageShape() const { return storage; }

    Shape origin, storage;
};

}  // namespace gert
