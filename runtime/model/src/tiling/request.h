// One call of a host function that sizes or tiles a row-wise API: its arguments, checked.
#pragma once

#include <initializer_list>

#include "adv/row_scratch_rules.h"
#include "asc_model/host_api.h"
#include "tiling/refusal.h"

namespace asc_model::host {

// The bytes of an element, or 0 if it has no whole number of them.
constexpr int64_t bytes_in(AscendC::TensorDataType type) {
    using Type = AscendC::TensorDataType;
    const auto is = [=](auto... types) { return ((type == types) || ...); };
    if (is(Type::DT_INT8, Type::DT_UINT8)) return 1;
    if (is(Type::DT_INT16, Type::DT_UINT16, Type::DT_FLOAT16, Type::DT_BF16)) return 2;
    if (is(Type::DT_INT32, Type::DT_UINT32, Type::DT_FLOAT)) return 4;
    return is(Type::DT_INT64, Type::DT_UINT64) ? 8 : 0;
}

// It is false once something has been refused, and only the first reason is given.
class Request {
public:
    // `rank` is how many dimensions the shape must have, or 0 for any number.
    Request(const char* function, const ge::Shape& shape, size_t rank, int64_t width,
            std::initializer_list<int64_t> widths = {2, 4})
        : function_(function), dims_(shape.GetDims()), width_(width) {
        require_shape(shape, rank);
        require_width(width, widths);
        // From here on the arithmetic is safe, though its results go unused.
        if (!valid_) dims_.assign(8, 1), width_ = 4;
    }

    explicit operator bool() const { return valid_; }
    int64_t operator[](size_t dimension) const { return dims_[dimension]; }
    int64_t width() const { return width_; }

    // The shape as rows of one dimension. Any that follow it are no part of the shape.
    scratch::Table table(size_t last) const {
        int64_t rows = 1;
        for (size_t i = 0; i < last; ++i) rows *= dims_[i];
        return {rows, dims_[last]};
    }
    scratch::Table table() const { return table(dims_.size() - 1); }

    scratch::Of of(const platform_ascendc::PlatformAscendC& platform =
                       *platform_ascendc::PlatformAscendCManager::GetInstance()) const {
        return {static_cast<int>(platform.GetCurNpuArch()), 0, width_};
    }

    template <typename... Parts>
    bool require(bool holds, const Parts&... reason) {
        if (valid_ && !holds) refuse(function_, reason...);
        return valid_ = valid_ && holds;
    }

    bool require_shape(const ge::Shape& shape, size_t rank) {
        const size_t given = shape.GetDimNum();
        require(given > 0, "a shape is empty. Give it its dimensions.");
        require(rank == 0 || given == rank, "a shape has ", given, " dimensions. Give ", rank, ".");
        int64_t size = 1;
        for (const int64_t length : shape.GetDims()) {
            if (require(length > 0, "a shape has a length of ", length, ". Make each at least 1."))
                size = scratch::product(size, length);
        }
        return require(size < int64_t{1} << 40,
                       "a shape is too large for UB. Give that of a tile.");
    }

    bool require_width(int64_t width, std::initializer_list<int64_t> widths = {2, 4}) {
        return require(std::count(widths.begin(), widths.end(), width),
                       "this API has no elements of ", width, " bytes. Give the size of one.");
    }

    bool require_space(int64_t space, int64_t least) {
        return require(space >= least, "the call needs ", least,
                       " bytes of scratch space, and is given ", space,
                       ". Give it more, or use a smaller tile.");
    }

    // A size that does not fit is given as the greatest that does, which no UB has.
    uint32_t size(int64_t bytes) const { return valid_ ? std::min<int64_t>(bytes, UINT32_MAX) : 0; }

    bool give(const scratch::Need& need, uint32_t& most, uint32_t& least) const {
        most = size(need.most);
        least = size(need.least);
        return valid_;
    }

private:
    const char* function_;
    std::vector<int64_t> dims_;
    int64_t width_;
    bool valid_ = true;
};

}  // namespace asc_model::host
