// The bytes of a tensor that an instruction touches, counted from the tensor's first element.
#pragma once

#include <cstdint>
#include <vector>

#include "instruction/lanes.h"
#include "machine/hardware.h"

namespace asc_model {

// `count` runs of `bytes` each. The first starts at `offset`, and each next one `stride` later.
struct Rows {
    int64_t offset;
    int64_t bytes;
    int64_t count;
    int64_t stride;

    constexpr Range row(int64_t i) const {
        return {offset + i * stride, offset + i * stride + bytes};
    }
    constexpr bool empty() const { return bytes == 0 || count == 0; }
    constexpr bool contiguous() const { return count == 1 || stride == bytes; }
    constexpr Range extent() const { return empty() ? Range{0, 0} : row(0).hull(row(count - 1)); }
};

// Where the lanes of a vector instruction lie. A repeat holds one item for each group of lanes:
// an element for each lane, a bit for each lane of a comparison, a result for each reduced group.
struct LaneMap {
    int group_shift;  // A group has 2**group_shift lanes.
    int item_bits;
    int64_t block_stride;  // In bytes.
    int64_t repeat_stride;
    bool packed;  // Each item follows the one before it, from repeat to repeat too.

    // The first byte of the item of a lane.
    constexpr int64_t offset(int64_t repeat, int lane) const {
        const int64_t byte = (lane >> group_shift) * item_bits >> 3;
        return repeat * repeat_stride + (byte >> 5) * block_stride + (byte & (kBlockBytes - 1));
    }
    constexpr Range item(int64_t repeat, int lane) const {
        return Range{0, (item_bits + 7) >> 3}.shifted(offset(repeat, lane));
    }
};

struct Footprint {
    bool by_lanes;  // Whether `map` or `rows` describes it.
    LaneMap map;
    Rows rows;
    int64_t alignment;  // Of the tensor's address; zero for that of its memory.
    bool scratch;       // It is written, and holds nothing of use afterwards.
    // If not null, only these parts of the one row are touched. They come in any order.
    const std::vector<Range>* places;
    bool copied;  // Its rows are those of a copy, and pair off with the other operand's.
};

// The words of the catalog's `footprints` field. The generator supplies the first argument.
namespace footprint {

struct Of {
    Instruction& instruction;
    DType dtype;
};

// An element for each lane, with no gap.
Footprint contiguous(Of);
// An element for each lane. The strides are in blocks of 32 bytes.
Footprint strided(Of, int64_t block_stride, int64_t repeat_stride);
// A bit for each lane, with no gap.
Footprint bits(Of);
// `elements` results for each `group` lanes, where `group` is a power of two, or zero for a whole
// repeat. `repeat_stride` is in elements; if it is zero, all repeats share their results. The
// address need only be a multiple of `alignment` bytes, which by default is the element's size.
Footprint reduced(Of, int64_t group, int64_t elements, int64_t repeat_stride,
                  int64_t alignment = 0);

// For a behaviour that binds a tensor itself, as it does one whose word is `claimed`.
constexpr Footprint of_rows(Rows rows) { return {false, {}, rows, 0, false, nullptr, false}; }

// The first `count` elements.
Footprint elements(Of, int64_t count);
// The first `count` elements, as working space.
Footprint scratch(Of, int64_t count);
// One element, at any address that suits its type.
Footprint element(Of, int64_t index);
// As many whole blocks as `count` elements fill.
Footprint whole_blocks(Of, int64_t count, int64_t block_bytes = kBlockBytes);
// `count` rows of `length` blocks, with `gap` blocks between them.
Footprint blocks(Of, int64_t count, int64_t length, int64_t gap);
// `count` rows of `bytes`, with `gap` bytes between them, at any address.
Footprint byte_rows(Of, int64_t count, int64_t bytes, int64_t gap);
// `count` rows of `bytes`. Each starts a block, and `gap` whole blocks lie between them.
Footprint block_rows(Of, int64_t count, int64_t bytes, int64_t gap);
// The same, where each row also has `padding` elements, and is filled up to a whole block.
Footprint padded_rows(Of, int64_t count, int64_t bytes, int64_t gap, int64_t padding);

}  // namespace footprint
}  // namespace asc_model
