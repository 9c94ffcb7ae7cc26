// The elementary and special functions of one tensor.
#include <cmath>

#include "adv/elementwise.h"

namespace asc_model::adv {
namespace {

constexpr double kPi = 3.141592653589793;

double digamma_of(double x) {
    if (x == 0) return -1 / x;
    if (x < 0) {
        const double part = std::remainder(x, 1.0);
        return part == 0 ? NAN : digamma_of(1 - x) - kPi / std::tan(kPi * part);
    }
    // The recurrence leads to where the asymptotic series is good.
    double sum = 0;
    for (; x < 12; ++x) sum -= 1 / x;
    const double t = 1 / (x * x);
    const double tail = 1.0 / 12 - t * (1.0 / 120 - t * (1.0 / 252 - t * (1.0 / 240 - t / 132)));
    return sum + std::log(x) - 0.5 / x - t * tail;
}

}  // namespace

void exp(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Unary::Exp, dst, src.data);
}

void log(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Unary::Ln, dst, src.data);
}

void log2(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Log2, dst, src.data);
}

void log10(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Log10, dst, src.data);
}

void sin(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Sin, dst, src.data);
}

void cos(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Cos, dst, src.data);
}

void tan(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Tan, dst, src.data);
}

void asin(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Asin, dst, src.data);
}

void acos(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Acos, dst, src.data);
}

void atan(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Atan, dst, src.data);
}

void sinh(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Sinh, dst, src.data);
}

void cosh(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Cosh, dst, src.data);
}

void tanh(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Tanh, dst, src.data);
}

void asinh(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Asinh, dst, src.data);
}

void acosh(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Acosh, dst, src.data);
}

void atanh(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Atanh, dst, src.data);
}

void erf(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Erf, dst, src.data);
}

void erfc(Instruction& instruction, const Lanes&, const Operand& dst, const Operand& src) {
    apply(instruction, Function::Erfc, dst, src.data);
}

void sin_cos(Instruction& instruction, const Lanes& lanes, const Operand& sines,
             const Operand& cosines, const Operand& src) {
    const bool in_place = sines.data == src.data;
    if (in_place) cos(instruction, lanes, cosines, src);
    sin(instruction, lanes, sines, src);
    if (!in_place) cos(instruction, lanes, cosines, src);
}

void lgamma(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    int sign;  // std::lgamma would keep it in a global, which cores on other threads share.
    by_element(instruction, lanes, [&](double x) { return lgamma_r(x, &sign); }, dst, src);
}

void digamma(Instruction& instruction, const Lanes& lanes, const Operand& dst, const Operand& src) {
    by_element(instruction, lanes, digamma_of, dst, src);
}

}  // namespace asc_model::adv
