// What Python's operators need beyond C++'s. A kernel gets only the sections that it uses, each
// of which opens with a line that names it and the sections that it needs.

// section: hooks
// The CPU model defines these, to report a fault at the line that caused it.
#ifndef ASC_CALLER
#define ASC_CALLER
#define ASC_REQUIRE(condition, message)
#define ASC_EXPECT(condition, message)
#endif

// section: elements
// The CPU model defines these, to bound and to check each access through a pointer.
#ifndef ASC_READ
#define ASC_READ(address, ...) (address)[__VA_ARGS__]
#define ASC_WRITE(address, ...) (address)[__VA_ARGS__]
#endif

// section: floor_div hooks
template <typename T>
__aicore__ inline T floor_div(T a, T b ASC_CALLER) {
    T quotient = a / b;
    return quotient * b != a && (a < 0) != (b < 0) ? quotient - 1 : quotient;
}

// section: ceil_div hooks
template <typename T>
__aicore__ inline T ceil_div(T a, T b ASC_CALLER) {
    T quotient = a / b;
    return quotient * b != a && (a < 0) == (b < 0) ? quotient + 1 : quotient;
}

// section: floor_mod hooks
template <typename T>
__aicore__ inline T floor_mod(T a, T b ASC_CALLER) {
    T rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// section: min
template <typename T>
__aicore__ inline T min(T a, T b) {
    return b < a ? b : a;
}

// section: max
template <typename T>
__aicore__ inline T max(T a, T b) {
    return b > a ? b : a;
}

// section: abs hooks
template <typename T>
__aicore__ inline T abs(T a ASC_CALLER) {
    return a <= 0 ? 0 - a : a;
}

// section: sqrt hooks
__aicore__ inline float sqrt(float a ASC_CALLER) {
    ASC_REQUIRE(!(a < 0), "the square root of a negative number");
    return __builtin_sqrtf(a);
}

// section: floor
__aicore__ inline float floor(float a) {
    if (!(a > -8388608.0f && a < 8388608.0f)) {
        return a;  // It has no fraction.
    }
    float whole = static_cast<float>(static_cast<int32_t>(a));
    return whole > a ? whole - 1.0f : whole;
}

// section: exact_remainder
// What is left of `a`, with its sign, when whole multiples of `b` are taken away.
__aicore__ inline float exact_remainder(float a, float b) {
    float rest = a < 0 ? -a : a;
    float unit = b < 0 ? -b : b;
    if (!(unit > 0) || rest - rest != 0) {
        return __builtin_nanf("");
    }
    float step = unit;
    while (step * 2 <= rest) {
        step *= 2;
    }
    for (; rest >= unit; step *= 0.5f) {
        rest -= rest >= step ? step : 0;
    }
    return a < 0 ? -rest : rest;
}

// section: float_mod hooks exact_remainder
__aicore__ inline float float_mod(float a, float b ASC_CALLER) {
    ASC_REQUIRE(b != 0, "float modulo by zero");
    float rest = exact_remainder(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

// section: float_floor_div hooks exact_remainder floor
__aicore__ inline float float_floor_div(float a, float b ASC_CALLER) {
    float rest = exact_remainder(a, b);
    float near = (a - rest) / b;
    float whole = floor(near);
    whole += near - whole > 0.5f ? 1.0f : 0.0f;
    return rest != 0 && (rest < 0) != (b < 0) ? whole - 1.0f : whole;
}

// section: pow hooks
template <typename T, typename Exponent>
__aicore__ inline T pow(T base, Exponent exponent ASC_CALLER) {
    ASC_REQUIRE(exponent >= 0, "an int to a negative power is a float: convert the base first");
    T result = 1;
    for (; exponent > 0; exponent /= 2) {
        result *= exponent % 2 != 0 ? base : 1;
        base *= exponent > 1 ? base : 1;
    }
    return result;
}

// section: float_pow hooks
template <typename Exponent>
__aicore__ inline float float_pow(float base, Exponent exponent ASC_CALLER) {
    base = exponent < 0 ? 1.0f / base : base;
    float result = 1.0f;
    for (; exponent != 0; exponent /= 2, base *= base) {
        result *= exponent % 2 != 0 ? base : 1.0f;
    }
    return result;
}

// section: shift_right hooks
template <typename T>
__aicore__ inline T shift_right(T a, T count ASC_CALLER) {
    ASC_REQUIRE(count >= 0, "negative shift count");
    return count < static_cast<T>(sizeof(T) * 8) ? a >> count : a < 0 ? -1 : 0;
}

// section: shift_left hooks
template <typename T>
__aicore__ inline T shift_left(T a, T count ASC_CALLER) {
    ASC_REQUIRE(count >= 0, "negative shift count");
    bool within = count < static_cast<T>(sizeof(T) * 8);
    T result = within ? static_cast<T>(static_cast<uint64_t>(a) << count) : 0;
    ASC_EXPECT((within ? result >> count : 0) == a, "a left shift overflows");
    return result;
}

// section: unsigned_add hooks
__aicore__ inline uint64_t unsigned_add(uint64_t a, uint64_t b ASC_CALLER) {
    ASC_EXPECT(a + b >= a, "a uint64 sum overflows");
    return a + b;
}

// section: unsigned_sub hooks
__aicore__ inline uint64_t unsigned_sub(uint64_t a, uint64_t b ASC_CALLER) {
    ASC_EXPECT(a >= b, "a uint64 difference is negative");
    return a - b;
}

// section: unsigned_mul hooks
__aicore__ inline uint64_t unsigned_mul(uint64_t a, uint64_t b ASC_CALLER) {
    ASC_EXPECT(a == 0 || a * b / a == b, "a uint64 product overflows");
    return a * b;
}

// section: narrow hooks
template <typename T, typename From>
__aicore__ inline T narrow(From value ASC_CALLER) {
    T result = static_cast<T>(value);
    ASC_EXPECT(static_cast<From>(result) == value && (result < 0) == (value < 0),
               "an integer does not fit the type that it is stored in");
    return result;
}

// section: compare
// Below, at or above zero, as `a` is below, at or above `b`.
__aicore__ inline int32_t compare(int64_t a, uint64_t b) {
    return a < 0 || static_cast<uint64_t>(a) < b ? -1 : static_cast<uint64_t>(a) > b;
}

// section: range hooks
// Counts its steps first, so that the last one cannot overflow.
template <typename T>
class range {
public:
    __aicore__ inline range(T start, T stop, T step ASC_CALLER) : next_(start), step_(step) {
        ASC_REQUIRE(step != 0, "the step of a range must not be zero");
        if (step > 0 && start < stop) {
            left_ = (static_cast<uint64_t>(stop) - next_ - 1) / step_ + 1;
        } else if (step < 0 && start > stop) {
            left_ = (next_ - static_cast<uint64_t>(stop) - 1) / (0 - step_) + 1;
        }
    }
    __aicore__ inline range begin() const { return *this; }
    __aicore__ inline range end() const { return *this; }
    __aicore__ inline bool operator!=(const range&) const { return left_ != 0; }
    __aicore__ inline T operator*() const { return static_cast<T>(next_); }
    __aicore__ inline void operator++() {
        next_ += step_;
        --left_;
    }

private:
    uint64_t next_;
    uint64_t step_;
    uint64_t left_ = 0;
};
