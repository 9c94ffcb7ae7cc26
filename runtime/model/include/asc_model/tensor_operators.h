// The operator form of the binary vector instructions: `dst = a + b`, and `bits = a < b`.
//
// Arithmetic covers the whole destination, and a comparison the whole of its left side.
#pragma once

#include "asc_model/api.h"

namespace asc_model {

// An operator can have no default argument, so its right side takes note of the line instead.
template <typename T>
struct RightSide {
    using Type = RightSide;  // A parameter spelled through this takes no part in deduction.

    ASC_MODEL_INLINE RightSide(const AscendC::LocalTensor<T>& tensor, Site site = Site::here())
        : tensor(tensor), site(site) {}

    AscendC::LocalTensor<T> tensor;
    Site site;
};

template <typename Call>
struct [[nodiscard]] Pending {
    using AwaitsDestination = void;

    Call assign_to;
};

template <typename Call>
Pending(Call) -> Pending<Call>;

}  // namespace asc_model

namespace AscendC {

template <typename T>
ASC_MODEL_INLINE auto operator+(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Add(dst, a, b.tensor, dst.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator-(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Sub(dst, a, b.tensor, dst.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator*(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Mul(dst, a, b.tensor, dst.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator/(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Div(dst, a, b.tensor, dst.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator&(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { And(dst, a, b.tensor, dst.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator|(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Or(dst, a, b.tensor, dst.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator<(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Compare(dst, a, b.tensor, CMPMODE::LT, a.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator>(const LocalTensor<T>& a, typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Compare(dst, a, b.tensor, CMPMODE::GT, a.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator==(const LocalTensor<T>& a,
                                 typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Compare(dst, a, b.tensor, CMPMODE::EQ, a.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator<=(const LocalTensor<T>& a,
                                 typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Compare(dst, a, b.tensor, CMPMODE::LE, a.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator>=(const LocalTensor<T>& a,
                                 typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Compare(dst, a, b.tensor, CMPMODE::GE, a.GetSize(), b.site); }};
}

template <typename T>
ASC_MODEL_INLINE auto operator!=(const LocalTensor<T>& a,
                                 typename asc_model::RightSide<T>::Type b) {
    return asc_model::Pending{
        [a, b](const auto& dst) { Compare(dst, a, b.tensor, CMPMODE::NE, a.GetSize(), b.site); }};
}

}  // namespace AscendC
