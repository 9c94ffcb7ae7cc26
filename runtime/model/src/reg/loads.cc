// Loads from UB into registers and masks.
#include "reg/access.h"

namespace asc_model::reg {
namespace {

constexpr int kBlocks = kRegisterBytes / kBlockBytes;
constexpr int kZero = -1;

// How a load spreads the bytes that it reads, in elements of `width`.
struct Spread {
    enum class Kind { Plain, Repeat, Stretch, Skip, Widen } kind;
    int width = 1;
    int factor = 1;
    int phase = 0;  // Which of the elements that take turns.

    int bytes() const {
        if (kind == Kind::Repeat) return width;
        return kind == Kind::Skip ? kRegisterBytes * factor : kRegisterBytes / factor;
    }

    // The byte that a byte of the register comes from, or kZero.
    int source(int byte) const {
        const int lane = byte / width, within = byte % width;
        if (kind == Kind::Repeat) return within;
        if (kind == Kind::Skip) return (lane * factor + phase) * width + within;
        return kind == Kind::Widen && lane % factor != 0 ? kZero : lane / factor * width + within;
    }
};

Spread spread_of(LoadDist dist) {
    using Kind = Spread::Kind;
    switch (dist) {
        case LoadDist::DIST_NORM:
            return {Kind::Plain};
        case LoadDist::DIST_BRC_B8:
            return {Kind::Repeat, 1};
        case LoadDist::DIST_BRC_B16:
            return {Kind::Repeat, 2};
        case LoadDist::DIST_BRC_B32:
            return {Kind::Repeat, 4};
        case LoadDist::DIST_BLK:
            return {Kind::Repeat, kBlockBytes};
        case LoadDist::DIST_US_B8:
            return {Kind::Stretch, 1, 2};
        case LoadDist::DIST_US_B16:
            return {Kind::Stretch, 2, 2};
        case LoadDist::DIST_E2B_B16:
            return {Kind::Stretch, 2, 16};
        case LoadDist::DIST_E2B_B32:
            return {Kind::Stretch, 4, 8};
        case LoadDist::DIST_DS_B8:
        case LoadDist::DIST_DINTLV_B8:
            return {Kind::Skip, 1, 2};
        case LoadDist::DIST_DS_B16:
        case LoadDist::DIST_DINTLV_B16:
            return {Kind::Skip, 2, 2};
        case LoadDist::DIST_DINTLV_B32:
            return {Kind::Skip, 4, 2};
        case LoadDist::DIST_UNPACK_B8:
            return {Kind::Widen, 1, 2};
        case LoadDist::DIST_UNPACK_B16:
            return {Kind::Widen, 2, 2};
        case LoadDist::DIST_UNPACK_B32:
            return {Kind::Widen, 4, 2};
        case LoadDist::DIST_UNPACK4_B8:
            return {Kind::Widen, 1, 4};
    }
    return {Kind::Plain};
}

void spoil_loaded(Register& dst, const Spread& spread, Range bytes) {
    if (spread.kind == Spread::Kind::Plain) {
        dst.undefined = dst.undefined | (first_bytes(bytes.end) & ~first_bytes(bytes.begin));
        return;
    }
    for (int byte = 0; byte < kRegisterBytes; ++byte) {
        const int source = spread.source(byte);
        include(dst.undefined, byte, bytes.begin <= source && source < bytes.end);
    }
}

// Reads up to two registers' worth, and calls `lose(bytes)`, now or later, for the undefined ones.
// A load reads whole registers, so what lies past its buffer is undefined, and no fault.
template <typename Lose>
void fetch(Instruction& instruction, const Place& place, int bytes, uint8_t* to, const void* holder,
           Lose lose) {
    const LocalHandle tensor = tensor_of(instruction, place);
    const int64_t room = tensor.end - tensor.address;
    const int64_t inside = room > 0 ? std::min<int64_t>(bytes, room) : 1;
    const Operand& src = bind_bytes(instruction, place, tensor, inside, holder);
    const int64_t present =
        std::min<int64_t>(bytes, capacity_of(instruction.core.chip, Memory::UB) - tensor.address);
    std::memcpy(to, src.data, present);
    std::memset(to + present, 0, bytes - present);
    if (inside < bytes) lose(Range{inside, bytes});
    if (!instruction.core.launch.warnings) return;
    instruction.take_undefined = [lose, start = tensor.address](Range lost) {
        lose(lost.shifted(-start));
    };
}

// With an `odd` register, the elements take turns between the two.
void load_spread(Instruction& instruction, const Place& place, Spread spread, Register& dst,
                 Register* odd = nullptr) {
    Spread of_odd = spread;
    of_odd.phase = 1;
    const auto lose = [&dst, odd, spread, of_odd](Range bytes) {
        spoil_loaded(dst, spread, bytes);
        if (odd) spoil_loaded(*odd, of_odd, bytes);
    };
    dst.undefined = {};
    if (odd) odd->undefined = {};
    if (spread.kind == Spread::Kind::Plain)
        return fetch(instruction, place, kRegisterBytes, dst.bytes, &dst, lose);
    uint8_t read[2 * kRegisterBytes];
    fetch(instruction, place, spread.bytes(), read, &dst, lose);
    if (spread.kind == Spread::Kind::Repeat && spread.width < kBlockBytes)
        return simd::fill(spread.width, dst.bytes, read, kRegisterBytes / spread.width);
    for (int byte = 0; byte < kRegisterBytes; ++byte) {
        const int source = spread.source(byte);
        dst.bytes[byte] = source == kZero ? 0 : read[source];
        if (odd) odd->bytes[byte] = read[of_odd.source(byte)];
    }
}

void load_aligned(Instruction& instruction, const Pointer& pointer, int64_t offset, LoadDist dist,
                  Register& dst, Register* odd = nullptr) {
    const Spread spread = spread_of(dist);
    load_spread(instruction, {pointer, offset, std::min<int64_t>(spread.bytes(), kBlockBytes)},
                spread, dst, odd);
}

void load_mask(Instruction& instruction, Mask& dst, const Pointer& pointer, int64_t offset,
               MaskDist dist) {
    const int bytes = dist == MaskDist::DIST_NORM ? 32 : dist == MaskDist::DIST_US ? 16 : 64;
    const auto source = [bytes](int bit) { return bit * bytes / 32; };
    const auto lose = [&dst, source](Range lost) {
        for (int bit = 0; bit < kRegisterBytes; ++bit)
            include(dst.undefined, bit,
                    lost.begin <= source(bit) / 8 && source(bit) / 8 < lost.end);
    };
    uint8_t read[64];
    dst = {{}, {}};
    fetch(instruction, {pointer, offset, std::min<int64_t>(bytes, kBlockBytes)}, bytes, read, &dst,
          lose);
    for (int bit = 0; bit < kRegisterBytes; ++bit)
        include(dst.bits, bit, read[source(bit) / 8] >> source(bit) % 8 & 1);
}

// The rest of the register becomes zero.
void load_pieces(Instruction& instruction, const Place& place, Pieces pieces, Register& dst) {
    const Operand& src =
        bind_pieces(instruction, place, tensor_of(instruction, place), pieces, &dst);
    dst = kZeros;
    for (const Piece& each : pieces.list())
        std::memcpy(dst.bytes + each.first, src.data + each.offset, each.bytes);
    if (!instruction.core.launch.warnings) return;
    instruction.take_undefined = [&dst, start = src.address,
                                  pieces = std::move(pieces)](Range lost) {
        for (const Piece& each : pieces.list()) {
            const Range part = lost.shifted(-start - each.offset).clipped({0, each.bytes});
            if (!part.empty()) spoil_loaded(dst, {Spread::Kind::Plain}, part.shifted(each.first));
        }
    };
}

void load_strided(Instruction& instruction, Register& dst, const Place& place, int64_t stride,
                  const Mask& mask, DType dtype) {
    require_defined(instruction, chosen(mask.undefined, width_of(dtype)), "a mask");
    const ByteSet wanted = chosen(mask.bits, width_of(dtype));
    Pieces pieces;
    for (int block = 0; block < kBlocks; ++block) {
        const int first = block * kBlockBytes;
        if (part_of(wanted, first, kBlockBytes)) pieces.add({first * stride, first, kBlockBytes});
    }
    load_pieces(instruction, place, std::move(pieces), dst);
}

int64_t block_at(int64_t address) { return address - address % kBlockBytes; }

// The bytes before the first boundary of a block come from the cursor, and not from UB.
void load_on(Instruction& instruction, Register& dst, LoadCursorHandle& cursor,
             const Pointer& pointer, int64_t offset, int64_t step) {
    const Place place{pointer, offset, size_of(pointer.dtype)};
    const int64_t address = tensor_of(instruction, place).address, block = block_at(address);
    const bool is_held = block == address || block == cursor.blocks[0] || block == cursor.blocks[1];
    if (!is_held && instruction.should_warn(Kind::State)) {
        instruction.warn(
            Kind::State,
            concat("starts at byte ", address, " of UB, where its run of loads does not stand"),
            concat("Call ", instruction.spell({"LoadUnAlignPre", "load_un_align_pre"}),
                   " with this address first."));
    }
    load_spread(instruction, place, {Spread::Kind::Plain}, dst);
    cursor = {{block_at(address + step), block_at(address + kRegisterBytes)}};
}

}  // namespace

void load(Instruction& instruction, Register& dst, const Pointer& src, LoadDist dist, DType) {
    load_aligned(instruction, src, 0, dist, dst);
}

void load(Instruction& instruction, Register& dst, const Pointer& src, const OffsetHandle& offset,
          LoadDist dist, DType) {
    load_aligned(instruction, src, offset.bytes, dist, dst);
}

void load(Instruction& instruction, Register& dst, const Pointer& src, int64_t step, PostLiteral,
          LoadDist dist, DType dtype) {
    load_aligned(instruction, src, 0, dist, dst);
    src.advance(step * size_of(dtype));
}

void load(Instruction& instruction, Register& even, Register& odd, const Pointer& src,
          LoadDist dist, DType) {
    load_aligned(instruction, src, 0, dist, even, &odd);
}

void load(Instruction& instruction, Register& even, Register& odd, const Pointer& src,
          const OffsetHandle& offset, LoadDist dist, DType) {
    load_aligned(instruction, src, offset.bytes, dist, even, &odd);
}

void load(Instruction& instruction, Register& even, Register& odd, const Pointer& src, int64_t step,
          PostLiteral, LoadDist dist, DType dtype) {
    load_aligned(instruction, src, 0, dist, even, &odd);
    src.advance(step * size_of(dtype));
}

void load(Instruction& instruction, Mask& dst, const Pointer& src, MaskDist dist) {
    load_mask(instruction, dst, src, 0, dist);
}

void load(Instruction& instruction, Mask& dst, const Pointer& src, const OffsetHandle& offset,
          MaskDist dist) {
    load_mask(instruction, dst, src, offset.bytes, dist);
}

void load(Instruction& instruction, Mask& dst, const Pointer& src, int64_t bytes, PostLiteral,
          MaskDist dist) {
    load_mask(instruction, dst, src, 0, dist);
    src.advance(bytes);
}

void load_blocks(Instruction& instruction, Register& dst, const Pointer& src, int64_t stride,
                 Mask& mask, DataCopyMode, DType dtype) {
    load_strided(instruction, dst, {src, 0, kBlockBytes}, stride, mask, dtype);
}

void load_blocks(Instruction& instruction, Register& dst, const Pointer& src, int64_t stride,
                 int64_t step, Mask& mask, DataCopyMode, PostLiteral mode, DType dtype) {
    const bool moves = mode == PostLiteral::POST_MODE_UPDATE;
    load_strided(instruction, dst, {src, moves ? 0 : step * kBlockBytes, kBlockBytes}, stride, mask,
                 dtype);
    if (moves) src.advance(step * kBlockBytes);
}

void load_anywhere(Instruction& instruction, Register& dst, const Pointer& src, DType dtype) {
    load_spread(instruction, {src, 0, size_of(dtype)}, {Spread::Kind::Plain}, dst);
}

void start_loads(Instruction& instruction, LoadCursorHandle& cursor, const Pointer& src,
                 OffsetHandle& offset) {
    const int64_t block = block_at(tensor_of(instruction, {src, offset.bytes, 1}).address);
    cursor = {{block, block}};
}

void start_loads(Instruction& instruction, LoadCursorHandle& cursor, const Pointer& src) {
    OffsetHandle none;
    start_loads(instruction, cursor, src, none);
}

void load_next(Instruction& instruction, Register& dst, LoadCursorHandle& cursor,
               const Pointer& src, DType) {
    load_on(instruction, dst, cursor, src, 0, kRegisterBytes);
}

void load_next(Instruction& instruction, Register& dst, LoadCursorHandle& cursor,
               const Pointer& src, int64_t step, PostLiteral, DType dtype) {
    load_on(instruction, dst, cursor, src, 0, step * size_of(dtype));
    src.advance(step * size_of(dtype));
}

void load_next(Instruction& instruction, Register& dst, LoadCursorHandle& cursor,
               const Pointer& src, OffsetHandle& offset, int64_t, DType) {
    load_on(instruction, dst, cursor, src, offset.bytes, kRegisterBytes);
}

void gather(Instruction& instruction, Register& dst, const Pointer& base, Register& places,
            Mask& mask, DType dtype, DType of_places) {
    const int width = width_of(dtype), bytes = width_of(base.dtype),
              place_width = width_of(of_places);
    Pieces pieces;
    ByteSet lost = chosen(mask.undefined, width);
    for (int lane = 0; lane < lanes_of(dtype); ++lane) {
        if (!has(mask.bits, lane * width)) continue;
        if (is_undefined(places, place_width, lane)) {
            include(lost, lane * width);
        } else {
            pieces.add(
                {byte_offset(element(places, place_width, lane), bytes), lane * width, bytes});
        }
    }
    require_defined(instruction, lost, "an index or a mask");
    load_pieces(instruction, {base, 0, kBlockBytes}, std::move(pieces), dst);
}

void gather_blocks(Instruction& instruction, Register& dst, const Pointer& base, Register& places,
                   Mask& mask, DType) {
    constexpr int kWidth = sizeof(uint32_t);
    const ByteSet lost =
        (places.undefined & chosen(mask.bits, kWidth)) | chosen(mask.undefined, kWidth);
    require_defined(instruction, lost & first_bytes(kBlocks * kWidth), "an index or a mask");
    Pieces pieces;
    for (int block = 0; block < kBlocks; ++block) {
        if (!has(mask.bits, block * kWidth) || is_undefined(places, kWidth, block)) continue;
        const auto offset = static_cast<int64_t>(element(places, kWidth, block));
        if (offset % kBlockBytes != 0) {
            instruction.fail(
                Kind::Misaligned,
                concat("is given the index ", offset, ", which is not a multiple of 32"),
                "Count the index in bytes, and start each block at a multiple of 32.");
        }
        pieces.add({offset, static_cast<int>(block * kBlockBytes), kBlockBytes});
    }
    load_pieces(instruction, {base, 0, kBlockBytes}, std::move(pieces), dst);
}

}  // namespace asc_model::reg
