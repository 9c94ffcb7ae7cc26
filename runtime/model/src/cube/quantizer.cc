// The Fixpipe's modes, and the words that carry their factors.
#include "cube/quantizer.h"

#include "cube/unit.h"

namespace asc_model::cube {
namespace {

using simd::Binary;

struct Mode {
    QuantMode_t name;
    DType from, to;  // Int8 stands for either sign.
    bool scales;     // Then the next mode is the same, with a factor for each column.
    bool only_950;
};

constexpr Mode kModes[] = {
    {QuantMode_t::NoQuant, DType::Float32, DType::Float32, false, false},
    {QuantMode_t::NoQuant, DType::Int32, DType::Int32, false, false},
    {QuantMode_t::F322F16, DType::Float32, DType::Float16, false, false},
    {QuantMode_t::F322BF16, DType::Float32, DType::BFloat16, false, false},
    {QuantMode_t::DEQF16, DType::Int32, DType::Float16, true, false},
    {QuantMode_t::QF322B8_PRE, DType::Float32, DType::Int8, true, false},
    {QuantMode_t::REQ8, DType::Int32, DType::Int8, true, false},
    {QuantMode_t::QS322BF16_PRE, DType::Int32, DType::BFloat16, true, true},
    {QuantMode_t::QF322F16_PRE, DType::Float32, DType::Float16, true, true},
    {QuantMode_t::QF322BF16_PRE, DType::Float32, DType::BFloat16, true, true},
    {QuantMode_t::QF322F32_PRE, DType::Float32, DType::Float32, true, true},
};

// The fields of a word.
struct Word {
    uint64_t bits;

    // Only ten bits of the mantissa count.
    float factor() const { return Scalar(bits & 0xffffe000).as<float>(); }
    int shift() const { return bits >> 36 & 1 ? static_cast<int>(bits >> 32 & 0xf) + 1 : 0; }
    int offset() const { return static_cast<int>((bits >> 37 & 0x1ff) ^ 0x100) - 0x100; }
    bool is_signed() const { return bits >> 46 & 1; }
};

}  // namespace

Scaling scaling_of(const Instruction& instruction, QuantMode_t given, DType to, DType from) {
    std::string choices;
    for (const Mode& mode : kModes) {
        if (mode.from != from || mode.to != (to == DType::UInt8 ? DType::Int8 : to)) continue;
        if (mode.only_950 && !instruction.core.is(Generation::Ascend950)) continue;
        const auto by_column = static_cast<QuantMode_t>(static_cast<int>(mode.name) + 1);
        if (given == mode.name) return mode.scales ? Scaling::ForAll : Scaling::None;
        if (given == by_column && mode.scales) return Scaling::ByColumn;
        choices += concat(choices.empty() ? "" : " or ", mode.name);
        if (mode.scales) choices += concat(" or ", by_column);
    }
    instruction.fail(
        Kind::Parameter,
        concat("is given the mode ", given, ", which does not turn ", from, " into ", to, " on ",
               instruction.core.chip.name),
        concat("Give ", choices, " for ", instruction.spell({"quantPre", "quant_pre"}), "."));
}

Quantizer::Quantizer(const Instruction& instruction, DType to, DType from, bool relu,
                     const std::vector<uint64_t>& words)
    : to_(to), from_(from), relu_(relu) {
    saturation_.floats = instruction.core.registers.vector.saturation.floats;
    bool shifts = false;
    for (const uint64_t bits : words) {
        const Word word{bits};
        factors_.push_back(word.factor());
        shifts_.push_back(word.shift());
        shifts |= word.shift() != 0;
        const int least = word.is_signed() ? INT8_MIN : 0;
        offsets_.push_back(word.offset());
        least_.push_back(least);
        greatest_.push_back(least + UINT8_MAX);
    }
    if (!shifts || from != DType::Int32 || instruction.core.is(Generation::Ascend950))
        shifts_.clear();
}

const std::byte* Quantizer::operator()(std::byte* row, int64_t columns) {
    if (relu_) simd::apply(simd::Unary::Relu, from_, row, row, columns);
    if (!factors_.empty()) {
        auto* const integers = reinterpret_cast<int32_t*>(row);
        for (size_t i = 0; i < shifts_.size(); ++i) {
            if (shifts_[i]) integers[i] = std::clamp(integers[i] >> shifts_[i], -32768, 32767);
        }
        if (from_ == DType::Int32) simd::convert(DType::Float32, row, from_, row, columns);
        simd::apply(Binary::Mul, DType::Float32, row, row, factors_.data(), columns);
    }
    if (size_of(to_) == size_of(from_)) return row;
    converted_.resize(bytes_of(to_, columns));
    if (is_real(to_)) {
        simd::convert(to_, converted_.data(), DType::Float32, row, columns,
                      simd::Rounding::NearestEven, saturation_);
    } else {
        narrow_to_bytes(row, columns);
    }
    return converted_.data();
}

// The product is clamped to nine bits before its offset is added, and to eight after.
void Quantizer::narrow_to_bytes(std::byte* row, int64_t columns) {
    const auto apply = [&](Binary op, simd::Source other) {
        simd::apply(op, DType::Int32, row, row, other, columns);
    };
    static constexpr int32_t kLeast = -256, kGreatest = 255;
    simd::convert(DType::Int32, row, DType::Float32, row, columns);
    apply(Binary::Max, simd::Source::repeating(&kLeast));
    apply(Binary::Min, simd::Source::repeating(&kGreatest));
    apply(Binary::Add, offsets_.data());
    apply(Binary::Max, least_.data());
    apply(Binary::Min, greatest_.data());
    simd::convert(to_, converted_.data(), DType::Int32, row, columns, simd::Rounding::NearestEven,
                  {false, false, false});
}

}  // namespace asc_model::cube
