// Finds the order of scores from the greatest down. Equal ones keep their order.
#pragma once

#include <array>

#include "simd/simd.h"

namespace asc_model::simd {

// Integers that order as floats do, which lie `stride` bytes apart. Both zeros are equal, and a NaN
// lies beyond the infinity of its sign. None is the least int32.
void rank(int32_t* ranks, DType type, const void* scores, size_t stride, size_t count);

// The indices that sort each `run` of the ranks by itself. `run` is a multiple of 16.
void sort(uint32_t* order, const int32_t* ranks, size_t count, size_t run);

// Four lists, one after another, of which any may be empty.
using Lengths = std::array<uint16_t, 4>;

// The indices of a merge, which takes the greatest of the lists' heads each time, whether they are
// sorted or not. If it `stops`, it ends as soon as it has taken a list's last. Gives how many it
// took of each.
Lengths merge(uint32_t* order, const int32_t* ranks, Lengths, bool stops);

}  // namespace asc_model::simd
