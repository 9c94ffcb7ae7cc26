// Members of RegTensor: what it says of its template's arguments.

using ActualT = T;
static constexpr int REG_NUM = regTrait.REG_NUM;
static_assert(REG_NUM == 1, "the CPU model does not execute RegTensor with RegTraitNumTwo");

// A cast between the compiler's own register types keeps the bytes.
template <typename Other>
ASC_MODEL_INLINE explicit RegTensor(const RegTensor<Other, regTrait>& other)
    : RegisterHandle(other) {}
