// Rounding, type traits and hints that no page of CANN documents, but that most kernels use.
#pragma once

#include "asc_model/api.h"
#include "asc_model/built_ins.h"
#include "asc_model/standard.h"

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

namespace AscendC {

using TrueType = Std::true_type;
using FalseType = Std::false_type;

template <typename T, typename U>
struct IsSameType : Std::bool_constant<Std::is_same_v<T, U>> {};

template <bool Condition, typename Then, typename Else>
struct Conditional : Std::conditional<Condition, Then, Else> {};

constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
constexpr uint32_t ConstCeil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }

struct AscendCUtils {
    static constexpr int32_t GetC0Count(int32_t bytes) { return DEFAULT_C0_SIZE / bytes; }

    static void SetOverflow(uint64_t overflows, asc_model::Site site = asc_model::Site::here()) {
        SetCtrlSpr<48, 48>(overflows == 1, site);
    }
};

#if defined(__NPU_ARCH__)
constexpr uint32_t TOTAL_UB_SIZE = ASC_UB_SIZE;
constexpr uint32_t TOTAL_L0A_SIZE = ASC_L0A_SIZE;
constexpr uint32_t TOTAL_L0B_SIZE = ASC_L0B_SIZE;
constexpr uint32_t TOTAL_L0C_SIZE = ASC_L0C_SIZE;
// Less what CANN's own calls keep, which the 950's size leaves out already.
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = ASC_UB_SIZE - (__NPU_ARCH__ == 3510 ? 0 : TMP_UB_SIZE);
#endif

}  // namespace AscendC
