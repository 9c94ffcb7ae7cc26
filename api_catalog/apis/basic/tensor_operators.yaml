version: 1
title: Operators on tensors
description: >-
  The operator form of the binary vector instructions. Arithmetic covers the whole destination, and
  a comparison the whole of its left side. Each operator stands alone on the right of an assignment.
header: basic_api/kernel_tensor.h

handwritten:
  LocalTensor::operator=:
    description: Computes an operator's result into a tensor.
    python: dst[:] = a + b
    declared:
      - void operator=(const SymbolOverrideAdd<T>& pending)
      - void operator=(const SymbolOverrideSub<T>& pending)
      - void operator=(const SymbolOverrideMul<T>& pending)
      - void operator=(const SymbolOverrideDiv<T>& pending)
      - void operator=(const SymbolOverrideAnd<T>& pending)
      - void operator=(const SymbolOverrideOr<T>& pending)
      - void operator=(const SymbolOverrideCompare<float>& pending)
      - void operator=(const SymbolOverrideCompare<half>& pending)
      - template <typename U> void operator=(const SymbolOverrideCompare<U>& pending)
    model: tensor_operators.h
  LocalTensor::operator+:
    description: The sum, as `add` computes it.
    python: dst[:] = a + b
    declared: ["SymbolOverrideAdd<T> operator+(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator-:
    description: The difference, as `sub` computes it.
    python: dst[:] = a - b
    declared: ["SymbolOverrideSub<T> operator-(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator*:
    description: The product, as `mul` computes it.
    python: dst[:] = a * b
    declared: ["SymbolOverrideMul<T> operator*(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator/:
    description: The quotient, as `div` computes it.
    python: dst[:] = a / b
    declared: ["SymbolOverrideDiv<T> operator/(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator&:
    description: The bitwise and, as `bitwise_and` computes it.
    python: dst[:] = a & b
    declared: ["SymbolOverrideAnd<T> operator&(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator|:
    description: The bitwise or, as `bitwise_or` computes it.
    python: dst[:] = a | b
    declared: ["SymbolOverrideOr<T> operator|(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator<:
    description: A bit for each element, as `compare` gives with `LT`.
    python: bits[:] = a < b
    declared: ["SymbolOverrideCompare<T> operator<(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator>:
    description: A bit for each element, as `compare` gives with `GT`.
    python: bits[:] = a > b
    declared: ["SymbolOverrideCompare<T> operator>(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator==:
    description: A bit for each element, as `compare` gives with `EQ`.
    python: bits[:] = a == b
    declared: ["SymbolOverrideCompare<T> operator==(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator<=:
    description: A bit for each element, as `compare` gives with `LE`.
    python: bits[:] = a <= b
    declared: ["SymbolOverrideCompare<T> operator<=(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator>=:
    description: A bit for each element, as `compare` gives with `GE`.
    python: bits[:] = a >= b
    declared: ["SymbolOverrideCompare<T> operator>=(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator!=:
    description: A bit for each element, as `compare` gives with `NE`.
    python: bits[:] = a != b
    declared: ["SymbolOverrideCompare<T> operator!=(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
