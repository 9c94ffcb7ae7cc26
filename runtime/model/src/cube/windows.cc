// The load that unfolds an image into the matrix of a convolution's windows, and its registers.
//
// The image has a plane for each 32 bytes of channels, and perhaps a last one with fewer. The
// matrix has a row for each window, which holds the window's pixels from each plane in turn.
#include <cstring>

#include "cube/unit.h"
#include "simd/simd.h"

namespace asc_model::cube {
namespace {

constexpr Name kSetImage{"SetFmatrix", "asc.set_fmatrix"};
constexpr Name kSetPadding{"SetLoadDataPaddingValue", "asc.set_load_data_padding_value"};

// The windows along one side of the image.
struct Axis {
    int64_t stride, taps, dilation;

    int64_t windows(int64_t padded_size) const {
        const int64_t room = padded_size - (taps - 1) * dilation - 1;
        return room < 0 ? 0 : room / std::max<int64_t>(stride, 1) + 1;
    }
};

// The rows or the columns of the matrix that a load takes: `count` blocks of `length`.
struct Selection {
    int64_t first, length;
    int64_t count = 1, stride = 0;

    // The number of them, once each block is padded to whole fractals.
    int64_t size(int64_t fractal) const { return count * round_up(length, fractal); }
    // Which of the matrix's stands at `place`, or kNone in that padding.
    int64_t at(int64_t place, int64_t fractal) const {
        const int64_t block = round_up(length, fractal);
        return place % block < length ? first + place / block * stride + place % block : kNone;
    }
};

struct Unfolding {
    int64_t channels;
    Axis across, down;
    Selection columns, rows;
    bool transposes;
    bool right_register;
};

// Where each piece of a block comes from. A piece is what the narrowest plane has of a pixel.
struct Pieces {
    static constexpr int64_t kPadding = INT64_MIN, kUnused = INT64_MIN + 1;

    int64_t bytes;
    int64_t rows;
    std::vector<int64_t> offsets;  // Column after column.
};

int64_t piece_bytes(const Instruction& instruction, DType dtype, int64_t channels) {
    const int64_t rest = channels % columns_of(dtype), least = dtype == DType::Int4 ? 8 : 4;
    if (rest == 0) return kBlockBytes;
    if (rest >= least && (rest & (rest - 1)) == 0) return bytes_of(dtype, rest);
    instruction.fail(Kind::Parameter,
                     concat("is given ", channels, " channels of ", dtype, ", which leaves ", rest,
                            " for the last plane"),
                     concat("Pad the channels to a multiple of ", columns_of(dtype),
                            ", or so that a power of two from ", least, " on is left."));
}

Pieces locate(const Instruction& instruction, DType dtype, const Image& image,
              const Unfolding& unfolding, int64_t rows, int64_t columns) {
    const auto& [channels, across, down, chosen_columns, chosen_rows, transposes, _] = unfolding;
    const int64_t full = columns_of(dtype), taps = across.taps * down.taps;
    const int64_t bytes = piece_bytes(instruction, dtype, channels);
    const int64_t windows_across = across.windows(image.left + image.width + image.right);
    const int64_t windows = windows_across * down.windows(image.top + image.height + image.bottom);

    struct Corner {
        int64_t window, y, x;
    };
    std::vector<Corner> corners(rows, {kNone, 0, 0});
    for (int64_t row = 0; row < chosen_rows.size(kFractalRows); ++row) {
        const int64_t window = corners[row].window = chosen_rows.at(row, kFractalRows);
        if (window == kNone || window >= windows) continue;
        corners[row].y = window / windows_across * down.stride - image.top;
        corners[row].x = window % windows_across * across.stride - image.left;
    }

    const int64_t step = bytes * 8 / bits_of(dtype);
    Pieces pieces{bytes, rows, std::vector<int64_t>(rows * columns / step, Pieces::kUnused)};
    for (int64_t place = 0; place < chosen_columns.size(full); place += step) {
        const int64_t column = chosen_columns.at(place, full);
        if (column == kNone || column >= channels * taps) continue;
        const int64_t plane = column / (taps * full), within = column % (taps * full);
        const int64_t depth = std::min(full, channels - plane * full), tap = within / depth;
        const int64_t start =
            plane * image.height * image.width * kBlockBytes + bytes_of(dtype, within % depth);
        const int64_t pixel_bytes = bytes_of(dtype, depth);
        const int64_t dy = tap / across.taps * down.dilation;
        const int64_t dx = tap % across.taps * across.dilation;
        int64_t* const offsets = &pieces.offsets[place / step * rows];
        for (int64_t row = 0; row < rows; ++row) {
            const Corner& corner = corners[row];
            if (corner.window == kNone) continue;
            const int64_t y = corner.y + dy, x = corner.x + dx;
            const bool inside =
                corner.window < windows && y >= 0 && y < image.height && x >= 0 && x < image.width;
            offsets[row] = inside ? start + (y * image.width + x) * pixel_bytes : Pieces::kPadding;
        }
    }
    return pieces;
}

// Binds the pieces that are read. Those beyond the boundary come from the start of L1.
const Operand& bind_pieces(Instruction& instruction, const Tensor& src, Pieces& pieces) {
    const int64_t boundary = registers_of(instruction).boundary;
    LocalHandle handle = src.handle;
    std::vector<Range>& places = instruction.place_lists.emplace_front();
    Range hull{0, 0};
    for (int64_t& offset : pieces.offsets) {
        if (offset <= Pieces::kUnused) continue;
        if (boundary != 0 && handle.address + offset >= boundary) {
            offset = (handle.address + offset) % boundary - handle.address;
            handle.begin = 0;
        }
        const Range place{offset, offset + pieces.bytes};
        hull = hull.hull(place);
        if (!instruction.core.launch.warnings) continue;  // Only the checker asks for the places.
        if (places.empty() || places.back().end != offset) places.push_back(place);
        places.back().end = place.end;
    }
    Footprint read = footprint::of_rows({hull.begin, hull.size(), 1, 0});
    if (!places.empty()) read.places = &places;
    return instruction.bind(Tensor{src.parameter, handle, src.dtype}, read);
}

void gather_pieces(std::byte* dst, const Layout& to, const std::byte* src, const Pieces& pieces,
                   const std::byte* padding) {
    static constexpr std::byte kZeros[kBlockBytes] = {};
    const int64_t* offset = pieces.offsets.data();
    for (int64_t byte = 0; byte < to.wide * kBlockBytes; byte += pieces.bytes) {
        for (int64_t row = 0; row < pieces.rows; ++row, ++offset) {
            const std::byte* const from = *offset == Pieces::kPadding  ? padding
                                          : *offset == Pieces::kUnused ? kZeros
                                                                       : src + *offset;
            if (pieces.bytes == kBlockBytes) {
                std::memcpy(dst + to.at(row, byte), from, kBlockBytes);
            } else {
                std::memcpy(dst + to.at(row, byte), from, pieces.bytes);
            }
        }
    }
}

// A block of the padding's value. The register holds bits, whatever type they were given in.
std::array<std::byte, kBlockBytes> padding_block(Instruction& instruction, DType dtype,
                                                 const Pieces& pieces) {
    std::array<std::byte, kBlockBytes> block{};
    const auto& offsets = pieces.offsets;
    if (std::find(offsets.begin(), offsets.end(), Pieces::kPadding) == offsets.end()) return block;
    uint64_t bits = instruction.read(registers_of(instruction).padding, kSetPadding).bits;
    if (dtype == DType::Int4) bits = (bits & 0xf) * 0x11;
    simd::fill(size_of(dtype), block.data(), &bits, kBlockBytes / size_of(dtype));
    return block;
}

void unfold(Instruction& instruction, const Tensor& dst, const Tensor& src, Unfolding unfolding) {
    const DType dtype = dst.dtype;
    const Registers& registers = registers_of(instruction);
    const Image image = instruction.read(registers.images[unfolding.right_register], kSetImage);
    const int64_t full = columns_of(dtype);
    require_multiple(instruction, {"kStartPt", "k_start_pt"}, unfolding.columns.first, full);
    Selection& repeated = registers.repeat.repeatMode ? unfolding.columns : unfolding.rows;
    repeated.count = registers.repeat.repeatTime;
    repeated.stride =
        registers.repeat.repeatStride * (registers.repeat.repeatMode ? full : kFractalRows);

    const bool to_right = dst.handle.memory == index(Memory::L0B);
    const bool transposes = to_right || unfolding.transposes;
    if (transposes && bits_of(dtype) < 16 && !instruction.core.is(Generation::Ascend950)) {
        instruction.fail(
            Kind::Parameter,
            concat("cannot transpose ", dtype, " on ", instruction.core.chip.name,
                   to_right ? ", as a load into L0B does" : ""),
            concat("Use ",
                   instruction.spell({"LoadDataWithTranspose", "asc.load_data_with_transpose"}),
                   "."));
    }
    const int64_t side = transposes ? square_of(dtype) : 1;
    const bool idle = image.height * image.width * unfolding.channels * unfolding.across.taps *
                          unfolding.down.taps ==
                      0;
    const int64_t rows = idle ? 0 : round_up(unfolding.rows.size(kFractalRows), side);
    const int64_t columns = round_up(unfolding.columns.size(full), side);
    const Operand& written =
        instruction.bind(dst, footprint::elements({instruction, dtype}, rows * columns));
    if (written.extent.empty()) return;

    Pieces pieces = locate(instruction, dtype, image, unfolding, rows, columns);
    const Operand& read = bind_pieces(instruction, src, pieces);
    const auto padding = padding_block(instruction, dtype, pieces);
    const auto layout_of =
        to_right || instruction.core.is(Generation::Ascend950) ? Layout::nz : Layout::zz;
    const auto move = [=, pieces = std::move(pieces)](std::byte* out, const std::byte* in,
                                                      const std::byte* pad) {
        const Layout block = layout_of(rows / kFractalRows, columns / full);
        if (!transposes) return gather_pieces(out, block, in, pieces, pad);
        std::vector<std::byte> staged(bytes_of(dtype, rows * columns));
        gather_pieces(staged.data(), block, in, pieces, pad);
        transpose(dtype, out, layout_of(columns / kFractalRows, rows / full), staged.data(), block);
    };
    move(written.data, read.data, padding.data());
    instruction.trace_with([move](std::byte* spoiled, const Operand&, std::byte* marks) {
        move(spoiled, marks, std::array<std::byte, kBlockBytes>{}.data());
    });
}

}  // namespace

void set_image(Instruction& instruction, int64_t height, int64_t width, const uint8_t* padding,
               AscendC::FmatrixMode mode) {
    registers_of(instruction).images[mode == AscendC::FmatrixMode::FMATRIX_RIGHT] =
        Image{height, width, padding[0], padding[1], padding[2], padding[3]};
}

void set_padding(Instruction& instruction, Scalar value) {
    registers_of(instruction).padding = value;
}

void set_boundary(Instruction& instruction, int64_t bytes) {
    constexpr Name kName{"boundaryValue", "boundary"};
    if (bytes != 0) instruction.require_range(kName, bytes, 1024, UINT32_MAX);
    require_multiple(instruction, kName, bytes, kBlockBytes);
    registers_of(instruction).boundary = bytes;
}

void set_repeat(Instruction& instruction, const AscendC::LoadDataRepeatParam& repeat) {
    registers_of(instruction).repeat = repeat;
}

void load_windows(Instruction& instruction, const Tensor& dst, const Tensor& src,
                  const AscendC::LoadData3DParamsV2Fields& params,
                  const AscendC::IsResetLoad3dConfig& config) {
    if (config.isSetFMatrix) {
        set_image(instruction, params.l1H, params.l1W, params.padList,
                  AscendC::FmatrixMode::FMATRIX_LEFT);
    }
    if (config.isSetPadding) {
        const DType dtype = dst.dtype == DType::Int4 ? DType::Int8 : dst.dtype;
        set_padding(instruction,
                    instruction.convert({"padValue", "pad_value"}, params.padValue, dtype));
    }
    unfold(instruction, dst, src,
           {params.channelSize,
            {params.strideW, params.filterW + 256 * params.filterSizeW, params.dilationFilterW},
            {params.strideH, params.filterH + 256 * params.filterSizeH, params.dilationFilterH},
            {params.kStartPt, params.kExtension},
            {params.mStartPt, params.mExtension},
            params.enTranspose,
            params.fMatrixCtrl});
}

void load_windows(Instruction& instruction, const Tensor& dst, const Tensor& src,
                  const AscendC::LoadData3DParamsV2Pro& params) {
    const auto extent = [&](int i) -> int64_t { return params.extConfig >> 16 * i & 0xffff; };
    const auto filter = [&](int i) -> int64_t { return params.filterConfig >> 8 * i & 0xff; };
    unfold(instruction, dst, src,
           {params.channelSize,
            {filter(0), filter(2) + 256 * params.filterSizeW, filter(4)},
            {filter(1), filter(3) + 256 * params.filterSizeH, filter(5)},
            {extent(2), extent(0)},
            {extent(3), extent(1)},
            params.enTranspose,
            params.fMatrixCtrl});
}

}  // namespace asc_model::cube
