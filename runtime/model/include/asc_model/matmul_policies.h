// The last template arguments of a Matmul, which only C++ has.
#pragma once

#include "asc_model/scalar.h"

namespace asc_model {

enum class Policy : uint8_t { Plain, UpperTriangle, LowerTriangle, NBuffer33 };

template <Policy Value>
struct PolicyTag {
    static constexpr Policy kPolicy = Value;
};

// Asking the size of the callbacks has them checked.
template <typename Callbacks, typename Chosen, auto = sizeof(Callbacks)>
inline constexpr Policy policy_of = Chosen::kPolicy;

template <auto Function>
inline constexpr bool is_null = false;
template <>
inline constexpr bool is_null<nullptr> = true;

}  // namespace asc_model

namespace AscendC {

template <auto DataCopyOut = nullptr, auto CopyA1 = nullptr, auto CopyB1 = nullptr>
struct MatmulCallBackFunc {
    static_assert(asc_model::is_null<DataCopyOut> && asc_model::is_null<CopyA1> &&
                      asc_model::is_null<CopyB1>,
                  "the CPU model does not execute MatmulCallBackFunc with a function");
};

template <typename T>
struct GetMmDstType {
    using Type = float;
};
template <>
struct GetMmDstType<int8_t> {
    using Type = int32_t;
};
template <>
struct GetMmDstType<int4b_t> : GetMmDstType<int8_t> {};

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1;

namespace Detail {

template <const auto&, typename...>
struct MatmulPolicy : asc_model::PolicyTag<asc_model::Policy::Plain> {};
template <const auto&, typename...>
struct TrianUpperMatmulPolicy : asc_model::PolicyTag<asc_model::Policy::UpperTriangle> {};
template <const auto&, typename...>
struct TrianLowerMatmulPolicy : asc_model::PolicyTag<asc_model::Policy::LowerTriangle> {};
template <const auto&, typename...>
struct NBuffer33MatmulPolicy : asc_model::PolicyTag<asc_model::Policy::NBuffer33> {};

}  // namespace Detail
}  // namespace Impl
}  // namespace AscendC
