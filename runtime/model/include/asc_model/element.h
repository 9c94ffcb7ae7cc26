// What `tensor(i)` gives. A true reference would escape the bounds and the checker.
#pragma once

#include <stdint.h>

#include "asc_model/compiler.h"
#include "asc_model/print.h"
#include "asc_model/site.h"

namespace asc_model {

// A 16-bit float is a class here, and C++ does not chain its conversion to an element's.
template <typename Self, typename Value>
struct Widened {};

template <typename Self, auto Narrow, auto Widen>
struct Widened<Self, Float16<Narrow, Widen>> {
    ASC_MODEL_INLINE operator float() const { return static_cast<const Self*>(this)->get(); }
};

template <typename Tensor, typename Value = decltype(static_cast<Tensor*>(nullptr)->GetValue(0))>
class Element : public Widened<Element<Tensor>, Value> {
public:
    ASC_MODEL_INLINE Element(const Tensor& tensor, int64_t index, Site site)
        : tensor_(tensor), index_(index), site_(site) {}
    Element(const Element&) = default;

    ASC_MODEL_INLINE Value get() const { return tensor_.GetValue(index_, site_); }

    ASC_MODEL_INLINE operator Value() const { return get(); }
    ASC_MODEL_INLINE operator Scalar() const { return get(); }
    ASC_MODEL_INLINE operator Printed() const { return get(); }
    template <auto Narrow, auto Widen>
    ASC_MODEL_INLINE explicit operator Float16<Narrow, Widen>() const {
        return get();
    }

    ASC_MODEL_INLINE Value operator=(Value value) const {
        tensor_.SetValue(index_, value, site_);
        return value;
    }
    ASC_MODEL_INLINE Value operator=(const Element& other) const { return *this = other.get(); }

    // The right side keeps its own type, so an integer times 1.5 grows by half.
#define ASC_MODEL_UPDATE(op)                                       \
    template <typename Other>                                      \
    ASC_MODEL_INLINE Value operator op(const Other& other) const { \
        Value value = get();                                       \
        return *this = (value op other);                           \
    }
    ASC_MODEL_UPDATE(+=)
    ASC_MODEL_UPDATE(-=)
    ASC_MODEL_UPDATE(*=)
    ASC_MODEL_UPDATE(/=)
    ASC_MODEL_UPDATE(%=)
    ASC_MODEL_UPDATE(&=)
    ASC_MODEL_UPDATE(|=)
    ASC_MODEL_UPDATE(^=)
    ASC_MODEL_UPDATE(<<=)
    ASC_MODEL_UPDATE(>>=)
#undef ASC_MODEL_UPDATE

    ASC_MODEL_INLINE Value operator++() const { return *this += 1; }
    ASC_MODEL_INLINE Value operator--() const { return *this -= 1; }
    ASC_MODEL_INLINE Value operator++(int) const { return step_by(1); }
    ASC_MODEL_INLINE Value operator--(int) const { return step_by(-1); }

private:
    ASC_MODEL_INLINE Value step_by(int step) const {
        const Value before = get();
        *this = static_cast<Value>(before + step);
        return before;
    }

    Tensor tensor_;
    int64_t index_;
    Site site_;
};

}  // namespace asc_model
