// The launches that make up attention. Every matrix is contiguous and row-major.
#pragma once

#include <cstdint>

constexpr int64_t kMaxKeys = 8192;  // The softmax holds a row of scores in UB.

// `count` products of an m by k matrix with a k by n one.
struct Products {
    int32_t count, m, n, k;
};

// Both take float16, and give float32. In the first, each right matrix is stored n by k.
void launch_multiply_by_transposed(void* stream, void* a, void* b, void* c, Products);
void launch_multiply(void* stream, void* a, void* b, void* c, Products);

// y = softmax(scale * x) along each row, from float32 to float16.
void launch_softmax(void* stream, void* x, void* y, int64_t rows, int32_t columns, float scale);
