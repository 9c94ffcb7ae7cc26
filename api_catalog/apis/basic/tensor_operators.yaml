version: 1
title: Operators on tensors
description: >-
  The operator form of the binary vector instructions, on pipe V. Arithmetic covers the whole
  destination, and a comparison the whole of its left side. Each operator stands alone on the right
  of an assignment.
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
  LocalTensor::operator$(sign):
    variants:
      sign:
        "+": {name: Add, call: add, result: sum}
        "-": {name: Sub, call: sub, result: difference}
        "*": {name: Mul, call: mul, result: product}
        "/": {name: Div, call: div, result: quotient}
        "&": {name: And, call: bitwise_and, result: bitwise and}
        "|": {name: Or, call: bitwise_or, result: bitwise or}
    description: The $(sign.result) of each pair of elements, as `$(sign.call)` computes it.
    python: dst[:] = a $(sign) b
    declared: ["SymbolOverride$(sign.name)<T> operator$(sign)(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
  LocalTensor::operator$(relation):
    variants:
      relation: {"<": LT, ">": GT, "==": EQ, "<=": LE, ">=": GE, "!=": NE}
    description: A bit for each element, as `compare` gives with `$(relation.text)`.
    python: bits[:] = a $(relation) b
    declared: ["SymbolOverrideCompare<T> operator$(relation)(const LocalTensor<T>& b) const"]
    model: tensor_operators.h
