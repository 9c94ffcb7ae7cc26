// Layouts, and the TensorTrait that gives one to a tensor's type.
#pragma once

#include "asc_model/api_types.h"
#include "asc_model/tuple.h"

namespace asc_model {

// How many coordinates a shape has. It may be a number, or a tuple of shapes.
template <typename Shape>
constexpr int64_t count_of(const Shape& shape) {
    if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
        return shape;
    } else if constexpr (AscendC::Std::tuple_size_v<Shape> == 0) {
        return 1;
    } else {
        return count_of(shape.first) * count_of(shape.rest);
    }
}

// The elements from a layout's start to its end: a mode is as long as its outermost part.
template <bool InMode = false, typename Shape, typename Stride>
constexpr int64_t span_of(const Shape& shape, const Stride& stride) {
    if constexpr (!AscendC::Std::is_tuple_v<Shape>) {
        return static_cast<int64_t>(shape) * static_cast<int64_t>(stride);
    } else if constexpr (AscendC::Std::tuple_size_v<Shape> == 0) {
        return 0;
    } else if constexpr (InMode && AscendC::Std::tuple_size_v<Shape> > 1) {
        return span_of<true>(shape.rest, stride.rest);
    } else {
        const int64_t first = span_of<true>(shape.first, stride.first);
        const int64_t rest = span_of(shape.rest, stride.rest);
        return first > rest ? first : rest;
    }
}

template <size_t... Chosen, typename Tuple>
constexpr auto modes_of(const Tuple& modes) {
    if constexpr (sizeof...(Chosen) == 0) {
        return modes;
    } else {
        return AscendC::Std::make_tuple(AscendC::Std::get<Chosen>(modes)...);
    }
}

template <typename T>
struct Primitive {
    using Type = T;
};

}  // namespace asc_model

namespace AscendC {

template <typename... Items>
using Shape = Std::tuple<Items...>;
template <typename... Items>
using Stride = Std::tuple<Items...>;
template <typename... Items>
using Coord = Std::tuple<Items...>;

template <typename... Items>
constexpr Shape<Items...> MakeShape(const Items&... items) {
    return {items...};
}

template <typename... Items>
constexpr Stride<Items...> MakeStride(const Items&... items) {
    return {items...};
}

template <typename... Items>
constexpr Coord<Items...> MakeCoord(const Items&... items) {
    return {items...};
}

// One number for several modes is counted out with the first mode running fastest.
template <typename C, typename S, typename D>
constexpr int64_t Crd2Idx(const C& coord, const S& shape, const D& stride) {
    if constexpr (!Std::is_tuple_v<S>) {
        return static_cast<int64_t>(coord) * static_cast<int64_t>(stride);
    } else if constexpr (Std::tuple_size_v<S> == 0) {
        return 0;
    } else if constexpr (Std::is_tuple_v<C>) {
        static_assert(Std::tuple_size_v<C> == Std::tuple_size_v<S>, "the two ranks differ");
        return Crd2Idx(coord.first, shape.first, stride.first) +
               Crd2Idx(coord.rest, shape.rest, stride.rest);
    } else if constexpr (Std::tuple_size_v<S> == 1) {
        return Crd2Idx(coord, shape.first, stride.first);
    } else {
        const int64_t count = asc_model::count_of(shape.first), whole = coord;
        return Crd2Idx(whole % count, shape.first, stride.first) +
               Crd2Idx(whole / count, shape.rest, stride.rest);
    }
}

template <typename S, typename D>
class Layout {
public:
    // Zero unless the types themselves hold the numbers.
    static constexpr int64_t size = asc_model::span_of(S(), D());

    constexpr Layout(const S& shape = {}, const D& stride = {}) : shape_(shape), stride_(stride) {}

    template <size_t... Chosen>
    constexpr auto GetShape() const {
        return asc_model::modes_of<Chosen...>(shape_);
    }
    template <size_t... Chosen>
    constexpr auto GetStride() const {
        return asc_model::modes_of<Chosen...>(stride_);
    }
    constexpr uint32_t GetSize() const { return asc_model::span_of(shape_, stride_); }
    constexpr Layout layout() const { return *this; }
    template <typename C>
    constexpr int64_t operator()(const C& coord) const {
        return Crd2Idx(coord, shape_, stride_);
    }

private:
    S shape_;
    D stride_;
};

template <typename S, typename D>
constexpr Layout<S, D> MakeLayout(const S& shape, const D& stride) {
    return {shape, stride};
}

template <typename C, typename S, typename D>
constexpr int64_t Crd2Idx(const C& coord, const Layout<S, D>& layout) {
    return layout(coord);
}

template <typename T, TPosition pos = TPosition::GM, typename L = Layout<Shape<>, Stride<>>>
class TensorTrait {
public:
    using LiteType = T;
    using LiteLayoutType = L;
    static constexpr TPosition tPos = pos;

    constexpr TensorTrait(const L& layout = {}) : layout_(layout) {}

    constexpr L& GetLayout() { return layout_; }
    constexpr const L& GetLayout() const { return layout_; }
    constexpr void SetLayout(const L& layout) { layout_ = layout; }
    constexpr auto GetShape() const { return layout_.GetShape(); }
    constexpr auto GetStride() const { return layout_.GetStride(); }

private:
    L layout_;
};

template <typename T, TPosition pos, typename L>
constexpr TensorTrait<T, pos, L> MakeTensorTrait(const L& layout) {
    return layout;
}

template <typename T>
struct is_layout : Std::integral_constant<bool, false> {};
template <typename S, typename D>
struct is_layout<Layout<S, D>> : Std::integral_constant<bool, true> {};

template <typename T>
struct is_tensorTrait : Std::integral_constant<bool, false> {};
template <typename T, TPosition pos, typename L>
struct is_tensorTrait<TensorTrait<T, pos, L>> : Std::integral_constant<bool, true> {};

// The type of a tensor's elements, whether or not a TensorTrait wraps it.
template <typename T>
using PrimT = typename asc_model::Primitive<T>::Type;

}  // namespace AscendC

namespace asc_model {

template <typename T, AscendC::TPosition pos, typename L>
struct Primitive<AscendC::TensorTrait<T, pos, L>> {
    using Type = T;
};

template <typename T, AscendC::TPosition pos, typename L>
inline constexpr DType dtype_of<AscendC::TensorTrait<T, pos, L>> = dtype_of<T>;

}  // namespace asc_model
