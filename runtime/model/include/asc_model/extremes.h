// `min` and `max`, which the device compiler has built in.
#pragma once

// The empty pack lets any other `min` or `max` win.
template <typename T, typename U, typename... None, char (*)[sizeof...(None) == 0] = nullptr>
constexpr auto min(const T& a, const U& b, None...) {
    return a < b ? a : b;
}

template <typename T, typename U, typename... None, char (*)[sizeof...(None) == 0] = nullptr>
constexpr auto max(const T& a, const U& b, None...) {
    return a > b ? a : b;
}
