// LoadImageToLocal: crops a picture, converts its colours and its type, and pads it.
#include <cstring>

#include "cube/unit.h"
#include "simd/simd.h"

namespace asc_model::cube {
namespace {

using AscendC::AippInputFormat;
using AscendC::LoadImageToLocalParams;
using Colour = std::array<int, 3>;

enum PaddingMode { kConstant, kNearest, kBlock, kMirror };

constexpr Parameter kPixelPlane{{"src0", "src0"}, Parameter::kNoArgument};
constexpr Parameter kChromaPlane{{"src1", "src1"}, Parameter::kNoArgument};

bool is_yuv(AippInputFormat format) {
    return format == AippInputFormat::YUV420SP_U8 || format == AippInputFormat::YUV400_U8;
}

// Some rows of a plane in global memory, with no gap.
std::vector<uint8_t> read_plane(Instruction& instruction, const Parameter& parameter,
                                const GlobalHandle& plane, Rows rows) {
    const Operand& operand =
        instruction.bind(parameter, plane, DType::UInt8, footprint::of_rows(rows));
    std::vector<uint8_t> bytes(rows.count * rows.bytes);
    for (int64_t i = 0; i < rows.count; ++i) {
        operand.read(rows.row(i), reinterpret_cast<std::byte*>(&bytes[i * rows.bytes]));
    }
    return bytes;
}

// The pixels of the part that is loaded, with their channels in the order asked for.
std::vector<Colour> crop(Instruction& instruction, const Picture& picture,
                         const LoadImageToLocalParams& part, int64_t height) {
    const AippInputFormat format = picture.format;
    const AscendC::AippSwapParams& swap = picture.steps.swapParams;
    const int64_t depth = is_yuv(format) ? 1 : format == AippInputFormat::RGB888_U8 ? 3 : 4;
    const int64_t width = part.horizSize, pitch = part.srcHorizSize;
    require_multiple(instruction, {"horizStartPos", "horiz_start_pos"}, part.horizStartPos, 2);
    const std::vector<uint8_t> pixels =
        read_plane(instruction, kPixelPlane, picture.pixels,
                   {(part.vertStartPos * pitch + part.horizStartPos) * depth, width * depth, height,
                    pitch * depth});
    std::vector<uint8_t> chroma;
    if (format == AippInputFormat::YUV420SP_U8) {
        require_multiple(instruction, {"vertStartPos", "vert_start_pos"}, part.vertStartPos, 2);
        require_multiple(instruction, {"srcHorizSize", "src_horiz_size"}, pitch, 2);
        chroma = read_plane(instruction, kChromaPlane, picture.chroma,
                            {part.vertStartPos / 2 * pitch + part.horizStartPos, round_up(width, 2),
                             ceil_div(height, 2), pitch});
    }
    std::vector<Colour> colours(height * width);
    for (int64_t i = 0; i < height * width; ++i) {
        const uint8_t* const own = &pixels[i * depth + (depth == 4 && swap.isSwapAX)];
        if (depth > 1) {
            colours[i] = {own[swap.isSwapRB ? 2 : 0], own[1], own[swap.isSwapRB ? 0 : 2]};
        } else if (chroma.empty()) {
            colours[i] = {own[0], 0, 0};
        } else {
            const uint8_t* const shared =
                &chroma[i / width / 2 * round_up(width, 2) + i % width / 2 * 2];
            colours[i] = {own[0], shared[swap.isSwapUV], shared[!swap.isSwapUV]};
        }
    }
    return colours;
}

Colour convert_colour(Colour in, bool from_yuv, const AscendC::AippColorSpaceConvParams& csc) {
    const int64_t matrix[3][3] = {{csc.cscMatrixR0C0, csc.cscMatrixR0C1, csc.cscMatrixR0C2},
                                  {csc.cscMatrixR1C0, csc.cscMatrixR1C1, csc.cscMatrixR1C2},
                                  {csc.cscMatrixR2C0, csc.cscMatrixR2C1, csc.cscMatrixR2C2}};
    const int64_t bias_in[] = {csc.cscBiasIn0, csc.cscBiasIn1, csc.cscBiasIn2};
    const int64_t bias_out[] = {csc.cscBiasOut0, csc.cscBiasOut1, csc.cscBiasOut2};
    Colour out;
    for (int row = 0; row < 3; ++row) {
        int64_t sum = 128;
        for (int i = 0; i < 3; ++i) sum += matrix[row][i] * (in[i] - (from_yuv ? bias_in[i] : 0));
        out[row] = std::clamp<int64_t>((sum >> 8) + (from_yuv ? 0 : bias_out[row]), 0, UINT8_MAX);
    }
    return out;
}

// What each of the 256 values of a channel becomes.
std::vector<std::byte> channel_table(DType dtype, const AscendC::AippDataTypeConvParams& dtc,
                                     int channel) {
    const int64_t means[] = {dtc.dtcMeanCh0, dtc.dtcMeanCh1, dtc.dtcMeanCh2};
    const half mins[] = {dtc.dtcMinCh0, dtc.dtcMinCh1, dtc.dtcMinCh2};
    const half vars[] = {dtc.dtcVarCh0, dtc.dtcVarCh1, dtc.dtcVarCh2};
    int16_t centred[256];
    for (int i = 0; i < 256; ++i) centred[i] = i - (dtype == DType::UInt8 ? 0 : means[channel]);
    std::vector<std::byte> table(bytes_of(dtype, 256));
    simd::convert(dtype, table.data(), DType::Int16, centred, 256);
    if (dtype == DType::Float16) {
        simd::apply(simd::Binary::Sub, dtype, table.data(), table.data(),
                    simd::Source::repeating(&mins[channel]), 256);
        simd::apply(simd::Binary::Mul, dtype, table.data(), table.data(),
                    simd::Source::repeating(&vars[channel]), 256);
    }
    return table;
}

// One direction of the loaded part, with its padding.
struct Side {
    int64_t before, size, after;

    int64_t padded() const { return before + size + after; }

    // Which of the part's own rows or columns a place shows, or kNone for a constant.
    int64_t shown(int64_t place, int64_t mode) const {
        const int64_t own = place - before;
        if (own >= 0 && own < size) return own;
        if (mode == kNearest) return own < 0 ? 0 : size - 1;
        if (mode == kBlock) return own < 0 ? place : own - after;
        if (mode == kMirror) return own < 0 ? -own - 1 : 2 * size - 1 - own;
        return kNone;
    }
};

}  // namespace

void set_picture(Instruction& instruction, const GlobalHandle& pixels, const GlobalHandle& chroma,
                 AippInputFormat format, const AscendC::AippParamsFields& steps, DType dtype) {
    registers_of(instruction).picture = Picture{pixels, chroma, format, steps, dtype};
}

void set_picture(Instruction& instruction, const GlobalHandle& pixels, AippInputFormat format,
                 const AscendC::AippParamsFields& steps, DType dtype) {
    if (format == AippInputFormat::YUV420SP_U8) {
        instruction.fail(
            Kind::Parameter, "is given one plane for YUV420SP_U8, which has two",
            concat("Give the plane of U and V as ", instruction.spell({"src1", "src1"}), "."));
    }
    set_picture(instruction, pixels, {}, format, steps, dtype);
}

void load_picture(Instruction& instruction, const Tensor& dst, const LoadImageToLocalParams& part) {
    const std::optional<Picture>& picture = registers_of(instruction).picture;
    const DType dtype = dst.dtype;
    if (!picture || picture->dtype != dtype) {
        instruction.fail(
            Kind::Parameter, concat("finds no picture that becomes ", dtype),
            concat("Call ", instruction.spell({"SetAippFunctions", "asc.set_aipp_functions"}),
                   " first, with parameters of that type."));
    }
    const AscendC::AippParamsFields& steps = picture->steps;
    const auto& padding = steps.paddingParams;
    const int64_t mode = padding.paddingMode;
    const bool one_row = steps.singleLineParams.isSingleLineCopy;
    if (!one_row) instruction.require_range({"vertSize", "vert_size"}, part.vertSize, 2, 4095);
    const Side across{part.leftPadSize, part.horizSize, part.rightPadSize};
    const Side down{mode == kConstant ? 0 : part.topPadSize, one_row ? 1 : part.vertSize,
                    mode == kConstant ? 0 : part.botPadSize};
    for (const Side& side : {across, down}) {
        if (mode < kBlock || std::max(side.before, side.after) <= side.size) continue;
        instruction.fail(Kind::Parameter,
                         concat("pads with a copy of ", std::max(side.before, side.after),
                                " pixels, but loads only ", side.size),
                         "Pad less, or use the padding mode 0 or 1.");
    }

    const int64_t width = size_of(dtype);
    const int64_t pixel_bytes = steps.cPaddingParams.cPaddingMode ? 4 * width : kBlockBytes;
    const Operand& out = instruction.bind(
        dst, footprint::of_rows({0, down.padded() * across.padded() * pixel_bytes, 1, 0}));
    if ((out.memory == Memory::UB) != instruction.core.is(Generation::Ascend950)) {
        instruction.fail(Kind::Parameter,
                         concat("cannot load ", out.memory, " on ", instruction.core.chip.name),
                         "The 950 loads a picture into UB, and the other chips into L1.");
    }
    std::vector<Colour> colours = crop(instruction, *picture, part, down.size);
    if (steps.cscParams.isEnableCsc) {
        for (Colour& each : colours)
            each = convert_colour(each, is_yuv(picture->format), steps.cscParams);
    }

    const bool grey = picture->format == AippInputFormat::YUV400_U8 && !steps.cscParams.isEnableCsc;
    std::vector<std::vector<std::byte>> tables;
    for (int i = 0; i < (grey ? 1 : 3); ++i)
        tables.push_back(channel_table(dtype, steps.dtcParams, i));
    const auto bits_for = [&](Name name, Scalar value) {
        return instruction.convert(name, value, dtype).bits;
    };
    const uint64_t filler =
        bits_for({"cPaddingValue", "c_padding_value"}, steps.cPaddingParams.cPaddingValue);
    const uint64_t constants[] = {
        bits_for({"paddingValueCh0", "padding_value_ch0"}, padding.paddingValueCh0),
        bits_for({"paddingValueCh1", "padding_value_ch1"}, padding.paddingValueCh1),
        bits_for({"paddingValueCh2", "padding_value_ch2"}, padding.paddingValueCh2),
        bits_for({"paddingValueCh3", "padding_value_ch3"}, padding.paddingValueCh3)};
    simd::fill(width, out.data, &filler, out.extent.size() / width);
    for (int64_t i = 0; i < down.padded() * across.padded(); ++i) {
        const int64_t y = down.shown(i / across.padded(), mode);
        const int64_t x = across.shown(i % across.padded(), mode);
        for (size_t channel = 0; channel < (x == kNone ? 4 : tables.size()); ++channel) {
            const void* const value =
                x == kNone ? static_cast<const void*>(&constants[channel])
                           : &tables[channel][colours[y * across.size + x][channel] * width];
            std::memcpy(out.data + i * pixel_bytes + channel * width, value, width);
        }
    }
}

}  // namespace asc_model::cube
