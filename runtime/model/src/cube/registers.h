// What the cube unit and its loaders remember from one instruction to the next.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "asc_model/handles.h"
#include "asc_model/site.h"

namespace asc_model::cube {

// The size of an image in L1, and the padding round it.
struct Image {
    int64_t height, width;
    int64_t left, right, top, bottom;
};

// A picture in global memory, and what `LoadImageToLocal` does to it.
struct Picture {
    GlobalHandle pixels;
    GlobalHandle chroma;
    AscendC::AippInputFormat format;
    AscendC::AippParamsFields steps;
    DType dtype;  // That it gets.
};

// The row-major matrices that one instruction makes of L0C.
struct Matrices {
    int64_t count;
    int64_t src_stride;  // In bytes.
    int64_t dst_stride;  // In elements.
};

// A bit for each fractal of L0C.
using UnitFlags = std::bitset<256>;

// Registers that hold nothing when a kernel starts are optional, so that a use can be reported.
struct Registers {
    std::array<std::optional<Image>, 2> images;  // By FmatrixMode.
    std::optional<Scalar> padding;
    int64_t boundary = 0;
    AscendC::LoadDataRepeatParam repeat;
    std::optional<Picture> picture;
    std::vector<uint8_t> sparse_indices;  // Two bits for each byte of L0B, once any are loaded.

    bool hf32 = false;
    bool hf32_ties_to_zero = false;
    bool last_product_was_large = false;

    UnitFlags handed_over;  // By a product, to the Fixpipe.
    UnitFlags handed_back;  // By the Fixpipe, since the last product into them.
    Site handed_over_at;

    std::optional<uint64_t> factor;
    std::optional<LocalHandle> column_factors;
    std::optional<Matrices> matrices;
};

}  // namespace asc_model::cube
