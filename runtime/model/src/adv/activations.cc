// The activations of neural networks that take each element by itself.
#include <cmath>

#include "adv/elementwise.h"

namespace asc_model::adv {
namespace {

// x * sigmoid(beta * x)
struct Swish {
    float beta;

    void operator()(const Alu& alu, float* result, const float* x) const {
        alu(Binary::Mul, result, x, each(beta));
        alu(Function::Sigmoid, result, result);
        alu(Binary::Mul, result, result, x);
    }
};

// The approximation by tanh, which is x * sigmoid(sqrt(8 / pi) * (x + 0.044715 x^3)).
void gelu_of(const Alu& alu, float* result, const float* x) {
    constexpr float kLinear = 1.5957691216f, kCubic = kLinear * 0.044715f;
    alu(Binary::Mul, result, x, x);
    alu(Binary::Mul, result, result, each(kCubic));
    alu(Binary::Add, result, result, each(kLinear));
    alu(Binary::Mul, result, result, x);
    alu(Function::Sigmoid, result, result);
    alu(Binary::Mul, result, result, x);
}

// A parabola stands for each half of the normal distribution.
void parabolic_gelu_of(const Alu& alu, float* result, const float* x) {
    Buffer signs;
    alu(Binary::Add, signs, x, each(1e-12f));
    alu(Function::Sign, signs, signs);
    alu(Unary::Abs, result, x);
    alu(Binary::Mul, result, result, each(0.7071f));
    alu(Binary::Min, result, result, each(1.769f));
    alu(Binary::Sub, result, result, each(1.769f));
    alu(Binary::Mul, result, result, result);
    alu(Binary::Mul, result, result, each(-0.1444f));
    alu(Binary::Add, result, result, each(0.5f));
    alu(Binary::Mul, result, result, signs);
    alu(Binary::Add, result, result, each(0.5f));
    alu(Binary::Mul, result, result, x);
}

// value * activation(gate)
template <typename Activation>
auto gated(Activation activation) {
    return [=](const Alu& alu, float* result, const float* value, const float* gate) {
        activation(alu, result, gate);
        alu(Binary::Mul, result, result, value);
    };
}

}  // namespace

void sigmoid(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Sigmoid, dst, src.data);
}

void silu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    in_floats(instruction, lanes, Swish{1}, dst, src);
}

void swish(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src,
           Scalar beta) {
    in_floats(instruction, lanes, Swish{as_float(beta)}, dst, src);
}

void gelu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    in_floats(instruction, lanes, gelu_of, dst, src);
}

void faster_gelu(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                 const Operand& src) {
    in_floats(instruction, lanes, Swish{1.702f}, dst, src);
}

void faster_gelu_v2(Instruction& instruction, const Lanes& lanes, const Operand& dst,
                    const Operand& src) {
    in_floats(instruction, lanes, parabolic_gelu_of, dst, src);
}

void geglu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
           const Operand& src1) {
    in_floats(instruction, lanes, gated(gelu_of), dst, src0, src1);
}

void swiglu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
            const Operand& src1, float beta) {
    in_floats(instruction, lanes, gated(Swish{beta}), dst, src0, src1);
}

void reglu(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src0,
           const Operand& src1) {
    const auto relu = [](const Alu& alu, float* result, const float* x) {
        alu(Unary::Relu, result, x);
    };
    in_floats(instruction, lanes, gated(relu), dst, src0, src1);
}

}  // namespace asc_model::adv
