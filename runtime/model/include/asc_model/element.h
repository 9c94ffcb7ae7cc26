// What `tensor(i)` gives. A true reference would escape the bounds and the checker.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"
#include "asc_model/site.h"

namespace asc_model {

template <typename Tensor>
class Element {
public:
    using Value = decltype(static_cast<const Tensor*>(nullptr)->GetValue(0));

    ASC_MODEL_INLINE Element(const Tensor& tensor, int64_t index, Site site)
        : tensor_(tensor), index_(index), site_(site) {}

    ASC_MODEL_INLINE operator Value() const { return tensor_.GetValue(index_, site_); }

    ASC_MODEL_INLINE Value operator=(Value value) const {
        tensor_.SetValue(index_, value, site_);
        return value;
    }
    ASC_MODEL_INLINE Value operator=(const Element& other) const { return *this = Value(other); }
    ASC_MODEL_INLINE Value operator+=(Value other) const { return *this = Value(*this) + other; }
    ASC_MODEL_INLINE Value operator-=(Value other) const { return *this = Value(*this) - other; }
    ASC_MODEL_INLINE Value operator*=(Value other) const { return *this = Value(*this) * other; }
    ASC_MODEL_INLINE Value operator/=(Value other) const { return *this = Value(*this) / other; }

private:
    Tensor tensor_;
    int64_t index_;
    Site site_;
};

}  // namespace asc_model
