// Scales integers into a narrower type, by the factors in the dequantization register.
#include "vector/dequantize.h"

#include "asc_model/api_types.h"
#include "vector/spans.h"
#include "vector/unit.h"

namespace asc_model::vector {
namespace {

constexpr Name kSetter{"SetDeqScale", "set_deq_scale"};
constexpr int kPlaces = 16;

// One set of factors for 8-bit results, as the chip packs it in a word.
struct Factors {
    static constexpr int kOffsetShift = 37, kSignShift = 46;

    static uint64_t pack(float scale, int64_t offset, bool is_signed) {
        return Scalar(scale).bits | static_cast<uint64_t>(offset & 0x1ff) << kOffsetShift |
               uint64_t{is_signed} << kSignShift;
    }

    uint64_t word;

    float scale() const { return Scalar(static_cast<uint32_t>(word) & ~0x1fffu).as<float>(); }
    float offset() const {
        return static_cast<int>((word >> kOffsetShift & 0x1ff) ^ 0x100) - 0x100;
    }
    bool is_signed() const { return word >> kSignShift & 1; }
};

std::array<Factors, kPlaces> byte_factors(Instruction& instruction, bool from_table) {
    const Registers::Dequantization& content = registers_of(instruction).dequantization;
    std::array<Factors, kPlaces> factors{};
    if (!from_table) {
        factors.fill({instruction.read(content.for_all_lanes, kSetter)});
        return factors;
    }
    static constexpr Parameter kTable{{"vdeq", "vdeq"}, Parameter::kNoArgument};
    const int64_t address = instruction.read(content.table_address, kSetter);
    if (content.table_address) {
        const Footprint words = footprint::elements({instruction, DType::UInt64}, kPlaces);
        std::memcpy(
            &factors,
            instruction.bind(kTable, ub_tensor_at(instruction, address), DType::UInt64, words).data,
            sizeof factors);
    }
    return factors;
}

void dequantize_to_bytes(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                         const Operand& src, bool from_table, bool upper_half) {
    const std::array<Factors, kPlaces> factors = byte_factors(instruction, from_table);
    float scales[LaneMask::kLanes], offsets[LaneMask::kLanes];
    LaneMask is_signed{};
    for (int lane = 0; lane < LaneMask::kLanes; ++lane) {
        const Factors& own = factors[lane % kPlaces];
        scales[lane] = own.scale();
        offsets[lane] = own.offset();
        (lane < 64 ? is_signed.low : is_signed.high) |= uint64_t{own.is_signed()} << lane % 64;
    }
    for (int64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        const LaneMask active = lanes.mask_of(repeat);
        Alu alu(instruction, DType::Float32, active.end());
        alu.saturation.casts = true;
        Buffer gathered, values, as_signed, bytes;
        alu.converted(src.dtype, read_repeat(src, repeat, active.end(), gathered), values);
        alu(Binary::Mul, values, values, scales);
        alu(Binary::Add, values, values, offsets);
        alu.convert_to(DType::Int8, as_signed, values);
        alu.convert_to(DType::UInt8, bytes, values);
        simd::select(1, bytes, reinterpret_cast<const uint8_t*>(&is_signed), as_signed, bytes,
                     active.end());
        for (int lane = active.next(0); lane < LaneMask::kLanes; lane = active.next(lane + 1)) {
            dst.at(repeat, lane)[upper_half * kPlaces + lane % kPlaces] = bytes.bytes[lane];
        }
    }
}

float half_scale(Instruction& instruction) {
    const Scalar scale =
        instruction.read(registers_of(instruction).dequantization.half_scale, kSetter);
    return scale.as<half>();
}

void scale_to_half(Instruction& instruction, void* dst, const void* src, float scale,
                   int64_t count) {
    const Alu alu(instruction, DType::Float32, count);
    Buffer values;
    alu(Binary::Mul, values, alu.converted(DType::Int32, src, values), Source::repeating(&scale));
    alu.convert_to(DType::Float16, dst, values);
}

}  // namespace

void dequantize_to_half(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                        const Operand& src) {
    const float scale = half_scale(instruction);
    const auto kernel = [&](int64_t count, void* out, const void* x) {
        scale_to_half(instruction, out, x, scale, count);
    };
    for_each_short_span(lanes, kernel, dst, src);
}

void cast_dequant(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                  const Operand& src, bool from_table, bool upper_half) {
    if (dst.dtype == DType::Float16) return dequantize_to_half(instruction, lanes, dst, src);
    dequantize_to_bytes(instruction, lanes, dst, src, from_table, upper_half);
}

void add_deq_relu(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                  const Operand& src0, const Operand& src1) {
    const float scale = half_scale(instruction);
    const auto kernel = [&](int64_t count, void* out, const void* a, const void* b) {
        Buffer sums;
        Alu(instruction, DType::Int32, count)(Binary::Add, sums, a, b);
        scale_to_half(instruction, out, sums, scale, count);
        Alu(instruction, DType::Float16, count)(Unary::Relu, out, out);
    };
    for_each_short_span(lanes, kernel, dst, src0, src1);
}

void set_deq_scale(Instruction& instruction, half scale) {
    registers_of(instruction).dequantization = {Scalar(scale), {}, {}};
}

void set_deq_scale(Instruction& instruction, float scale, int64_t offset, bool is_signed) {
    registers_of(instruction).dequantization = {{}, Factors::pack(scale, offset, is_signed), {}};
}

void set_deq_scale(Instruction& instruction, const Operand& table, const AscendC::VdeqInfo& info) {
    for (int i = 0; i < kPlaces; ++i) {
        const uint64_t word =
            Factors::pack(info.vdeqScale[i], info.vdeqOffset[i], info.vdeqSignMode[i]);
        std::memcpy(table.data + i * sizeof word, &word, sizeof word);
    }
    registers_of(instruction).dequantization = {{}, {}, table.address};
}

}  // namespace asc_model::vector
