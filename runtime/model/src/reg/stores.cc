// Stores from registers and masks into UB.
#include <utility>

#include "reg/access.h"
#include "reg/masks.h"
#include "reg/special.h"

namespace asc_model::reg {
namespace {

void put(Instruction& instruction, const Place& place, const LocalHandle& tensor,
         const Pieces& pieces, const void* holder) {
    const Operand& dst = bind_pieces(instruction, place, tensor, pieces, holder);
    for (const Piece& each : pieces.list()) {
        std::memcpy(dst.data + each.offset, each.source->bytes + each.first, each.bytes);
        if (!any(each.source->undefined)) continue;
        const ByteSet own = first_bytes(each.first + each.bytes) & ~first_bytes(each.first);
        for_each_byte_run(each.source->undefined & own, [&](int first, int count) {
            instruction.undefined.push_back(
                {&dst, {each.offset + first - each.first, count, 1, 0}});
        });
    }
}

void put(Instruction& instruction, const Place& place, const Pieces& pieces, const void* holder) {
    put(instruction, place, tensor_of(instruction, place), pieces, holder);
}

void put_first(Instruction& instruction, const Place& place, const Register& src, int bytes,
               const void* holder) {
    Pieces pieces;
    if (bytes > 0) pieces.add({0, 0, bytes, &src});
    put(instruction, place, pieces, holder);
}

ByteSet stored(const Instruction& instruction, const Mask& mask, int width) {
    require_defined(instruction, chosen(mask.undefined, width), "a mask");
    return chosen(mask.bits, width);
}

// Of each element of `width` bytes, a store keeps the lowest `kept`.
struct Layout {
    int width;
    int kept;
    bool is_first_only = false;
};

Layout layout_of(StoreDist dist, DType dtype) {
    switch (dist) {
        case StoreDist::DIST_NORM:
            break;
        case StoreDist::DIST_NORM_B8:
        case StoreDist::DIST_INTLV_B8:
            return {1, 1};
        case StoreDist::DIST_NORM_B16:
        case StoreDist::DIST_INTLV_B16:
            return {2, 2};
        case StoreDist::DIST_NORM_B32:
        case StoreDist::DIST_INTLV_B32:
            return {4, 4};
        case StoreDist::DIST_FIRST_ELEMENT_B8:
            return {1, 1, true};
        case StoreDist::DIST_FIRST_ELEMENT_B16:
            return {2, 2, true};
        case StoreDist::DIST_FIRST_ELEMENT_B32:
            return {4, 4, true};
        case StoreDist::DIST_PACK_B16:
            return {2, 1};
        case StoreDist::DIST_PACK_B32:
            return {4, 2};
        case StoreDist::DIST_PACK_B64:
            return {8, 4};
        case StoreDist::DIST_PACK4_B32:
            return {4, 1};
    }
    return {width_of(dtype), width_of(dtype)};
}

void store_one(Instruction& instruction, const Pointer& dst, int64_t offset, const Register& src,
               const Mask& mask, Layout layout) {
    if (layout.is_first_only)
        return put_first(instruction, {dst, offset, layout.width}, src, layout.width, &src);
    const int step = layout.width / layout.kept;
    Register packed = kZeros;
    for (int lane = 0; step > 1 && lane < kRegisterBytes / layout.width; ++lane)
        copy_element(packed, lane, src, lane * step, layout.kept);
    Pieces pieces;
    for_each_byte_run(stored(instruction, mask, layout.width), [&](int first, int count) {
        pieces.add({first / step, first / step, count / step, step > 1 ? &packed : &src});
    });
    put(instruction, {dst, offset, kBlockBytes}, pieces, &src);
}

void store_two(Instruction& instruction, const Pointer& dst, int64_t offset, const Register& even,
               const Register& odd, int width) {
    Register halves[2] = {kZeros, kZeros};
    const int lanes = kRegisterBytes / width;
    for (int i = 0; i < 2 * lanes; ++i)
        copy_element(halves[i / lanes], i % lanes, i % 2 ? odd : even, i / 2, width);
    Pieces pieces;
    pieces.add({0, 0, kRegisterBytes, &halves[0]});
    pieces.add({kRegisterBytes, 0, kRegisterBytes, &halves[1]});
    put(instruction, {dst, offset, kBlockBytes}, pieces, &even);
}

void store_strided(Instruction& instruction, const Place& place, const Register& src,
                   int64_t stride, const Mask& mask, DType dtype) {
    Pieces pieces;
    for_each_byte_run(stored(instruction, mask, width_of(dtype)), [&](int first, int count) {
        for (const int end = first + count; first < end;) {
            const int bytes = std::min<int>(end, round_up(first + 1, kBlockBytes)) - first;
            pieces.add({first / kBlockBytes * stride * kBlockBytes + first % kBlockBytes, first,
                        bytes, &src});
            first += bytes;
        }
    });
    put(instruction, place, pieces, &src);
}

void store_mask(Instruction& instruction, const Pointer& dst, int64_t offset, const Mask& src,
                MaskDist dist) {
    const int step = dist == MaskDist::DIST_PACK ? 2 : 1, bytes = kBlockBytes / step;
    put_first(instruction, {dst, offset, bytes}, packed_bits(src, step), bytes, &src);
}

Register held_by(const StoreCursorHandle& cursor) {
    Register held = kZeros;
    std::memcpy(held.bytes, cursor.bytes, sizeof cursor.bytes);
    held.undefined.words[0] = cursor.undefined;
    return held;
}

// Only whole blocks reach UB. The bytes after the last boundary wait in the cursor.
void store_on(Instruction& instruction, const Place& place, const Register& src, int bytes,
              StoreCursorHandle& cursor) {
    LocalHandle tensor = tensor_of(instruction, place);
    if (cursor.count > 0 && cursor.address + cursor.count != tensor.address) {
        if (instruction.should_warn(Kind::State, cursor.site)) {
            instruction.warn(
                Kind::State,
                concat("starts at byte ", tensor.address,
                       " of UB, but the store before has left off at ",
                       cursor.address + cursor.count, ". The ", cursor.count,
                       " bytes that it held back are lost"),
                concat("Call ", instruction.spell({"StoreUnAlignPost", "store_un_align_post"}),
                       " between the two."),
                {cursor.site, "that store is here"});
        }
        cursor.count = 0;
    }
    Register held = held_by(cursor);
    const int64_t end = tensor.address + bytes;
    const int written =
        static_cast<int>(std::max<int64_t>(end - end % kBlockBytes - tensor.address, 0));
    Pieces pieces;
    if (written > 0) {
        if (cursor.count > 0) pieces.add({-cursor.count, 0, cursor.count, &held});
        pieces.add({0, 0, written, &src});
        cursor.count = 0;
    }
    put(instruction, place, tensor, pieces, &cursor);
    if (cursor.count == 0) cursor = {tensor.address + written, 0, 0, {}, {}};
    for (int byte = written; byte < bytes; ++byte, ++cursor.count) {
        cursor.bytes[cursor.count] = src.bytes[byte];
        cursor.undefined |= uint32_t{has(src.undefined, byte)} << cursor.count;
    }
    cursor.site = instruction.site;
}

int bytes_in(const Instruction& instruction, Name name, int64_t count, DType dtype) {
    instruction.require_range(name, count, 0, lanes_of(dtype));
    return static_cast<int>(count) * width_of(dtype);
}

void require_apart(const Instruction& instruction, std::vector<int64_t> offsets, int width) {
    std::sort(offsets.begin(), offsets.end());
    const auto twice = std::adjacent_find(offsets.begin(), offsets.end());
    if (twice == offsets.end()) return;
    instruction.warn(
        Kind::Parameter,
        concat("stores two elements at the index ", *twice / width, ", and either may win"),
        "Give each element its own index, or leave the others out of the mask.");
}

}  // namespace

void store(Instruction& instruction, const Pointer& dst, Register& src, Mask& mask, StoreDist dist,
           DType dtype) {
    store_one(instruction, dst, 0, src, mask, layout_of(dist, dtype));
}

void store(Instruction& instruction, const Pointer& dst, Register& src, const OffsetHandle& offset,
           Mask& mask, StoreDist dist, DType dtype) {
    store_one(instruction, dst, offset.bytes, src, mask, layout_of(dist, dtype));
}

void store(Instruction& instruction, const Pointer& dst, Register& src, int64_t step, Mask& mask,
           PostLiteral, StoreDist dist, DType dtype) {
    store_one(instruction, dst, 0, src, mask, layout_of(dist, dtype));
    dst.advance(step * size_of(dtype));
}

void store(Instruction& instruction, const Pointer& dst, Register& even, Register& odd, Mask&,
           StoreDist dist, DType dtype) {
    store_two(instruction, dst, 0, even, odd, layout_of(dist, dtype).width);
}

void store(Instruction& instruction, const Pointer& dst, Register& even, Register& odd,
           const OffsetHandle& offset, Mask&, StoreDist dist, DType dtype) {
    store_two(instruction, dst, offset.bytes, even, odd, layout_of(dist, dtype).width);
}

void store_blocks(Instruction& instruction, const Pointer& dst, Register& src, int64_t stride,
                  Mask& mask, DataCopyMode, DType dtype) {
    store_strided(instruction, {dst, 0, kBlockBytes}, src, stride, mask, dtype);
}

void store_blocks(Instruction& instruction, const Pointer& dst, Register& src, int64_t stride,
                  int64_t step, Mask& mask, DataCopyMode, PostLiteral mode, DType dtype) {
    const bool moves = mode == PostLiteral::POST_MODE_UPDATE;
    store_strided(instruction, {dst, moves ? 0 : step * kBlockBytes, kBlockBytes}, src, stride,
                  mask, dtype);
    if (moves) dst.advance(step * kBlockBytes);
}

void store(Instruction& instruction, const Pointer& dst, Mask& src, MaskDist dist) {
    store_mask(instruction, dst, 0, src, dist);
}

void store(Instruction& instruction, const Pointer& dst, Mask& src, const OffsetHandle& offset,
           MaskDist dist) {
    store_mask(instruction, dst, offset.bytes, src, dist);
}

void store(Instruction& instruction, const Pointer& dst, Mask& src, int64_t bytes, PostLiteral,
           MaskDist dist) {
    store_mask(instruction, dst, 0, src, dist);
    dst.advance(bytes);
}

void store_anywhere(Instruction& instruction, const Pointer& dst, Register& src, int64_t count,
                    DType dtype) {
    put_first(instruction, {dst, 0, size_of(dtype)}, src,
              bytes_in(instruction, {"count", "count"}, count, dtype), &src);
}

void store_anywhere(Instruction& instruction, const Pointer& dst, Register& src, DType dtype) {
    store_anywhere(instruction, dst, src, lanes_of(dtype), dtype);
}

void store_next(Instruction& instruction, const Pointer& dst, Register& src,
                StoreCursorHandle& cursor, int64_t count, PostLiteral, DType dtype) {
    const int bytes = bytes_in(instruction, {"postUpdateStride", "stride"}, count, dtype);
    store_on(instruction, {dst, 0, size_of(dtype)}, src, bytes, cursor);
    dst.advance(bytes);
}

void store_next(Instruction& instruction, const Pointer& dst, Register& src,
                StoreCursorHandle& cursor, OffsetHandle& offset, PostLiteral, DType dtype) {
    store_on(instruction, {dst, offset.bytes, size_of(dtype)}, src, kRegisterBytes, cursor);
}

void store_next(Instruction& instruction, const Pointer& dst, Register& src,
                StoreCursorHandle& cursor, PostLiteral mode, DType dtype) {
    SqueezeCount& count = SqueezeCount::of(instruction);
    const int bytes =
        instruction.read(std::exchange(count.waiting, std::nullopt), {"Squeeze", "squeeze"});
    const int64_t offset =
        mode == PostLiteral::POST_MODE_UPDATE ? count.total.value_or(0) - bytes : 0;
    store_on(instruction, {dst, offset, size_of(dtype)}, src, bytes, cursor);
}

void store_next(Instruction& instruction, const Pointer& dst, Mask& src,
                StoreCursorHandle& cursor) {
    const int bytes = lanes_of(dst.dtype) / 8;
    store_on(instruction, {dst, 0, bytes}, packed_bits(src, width_of(dst.dtype)), bytes, cursor);
    dst.advance(bytes);
}

void end_stores(Instruction& instruction, const Pointer& dst, StoreCursorHandle& cursor) {
    const Register held = held_by(cursor);
    Pieces pieces;
    if (cursor.count > 0) pieces.add({0, 0, cursor.count, &held});
    const LocalHandle tensor =
        tensor_at(instruction, reinterpret_cast<const void*>(cursor.address), Memory::UB);
    put(instruction, {dst, 0, 1}, tensor, pieces, &cursor);
    cursor = {};
}

void end_stores(Instruction& instruction, const Pointer& dst, StoreCursorHandle& cursor,
                OffsetHandle&) {
    end_stores(instruction, dst, cursor);
}

void end_stores(Instruction& instruction, const Pointer& dst, StoreCursorHandle& cursor,
                int64_t step, PostLiteral mode) {
    end_stores(instruction, dst, cursor);
    if (mode == PostLiteral::POST_MODE_UPDATE) dst.advance(step * size_of(dst.dtype));
}

void scatter(Instruction& instruction, const Pointer& base, Register& src, Register& places,
             Mask& mask, DType dtype, DType of_places) {
    const int bytes = width_of(dtype), width = std::max(bytes, 2),
              place_width = width_of(of_places);
    const bool is_checked = instruction.should_warn(Kind::Parameter);
    Pieces pieces;
    std::vector<int64_t> offsets;
    ByteSet lost = chosen(mask.undefined, width);
    for (int lane = 0; lane < kRegisterBytes / width; ++lane) {
        if (!has(mask.bits, lane * width)) continue;
        if (is_undefined(places, place_width, lane)) {
            include(lost, lane * width);
            continue;
        }
        const int64_t offset = byte_offset(element(places, place_width, lane), bytes);
        pieces.add({offset, lane * width, bytes, &src});
        if (is_checked) offsets.push_back(offset);
    }
    require_defined(instruction, lost, "an index or a mask");
    require_apart(instruction, std::move(offsets), bytes);
    put(instruction, {base, 0, kBlockBytes}, pieces, &src);
}

}  // namespace asc_model::reg
