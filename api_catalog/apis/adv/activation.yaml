version: 1
title: Activations
description: The activations that take each element by itself, and their gated forms.
header: adv_api/activation/gelu.h

forms:
  gelu:
    like: counted_map
    params:
      highPrecision: {type: bool, default: false, doc: Whether float16 is computed in float32.}
      highPerformance: {type: bool, default: false, doc: Whether to trade precision for speed.}
    template: [T, highPrecision, highPerformance]
    scratch: floats(3)
  gated:
    like: zip
    params:
      src0Tensor: {doc: The values.}
      src1Tensor: {doc: The gates.}

functions:
  Sigmoid:
    description: Takes the logistic function of each element.
    formula: dst[i] = 1 / (1 + e ** -src[i])
    header: adv_api/activation/sigmoid.h
    form: map
    scratch: copies(1, 1)
    model: adv::sigmoid(dstTensor, srcTensor)
  Silu:
    description: Weighs each element by its sigmoid.
    formula: dst[i] = src[i] * sigmoid(src[i])
    header: adv_api/activation/silu.h
    form: bare_map
    model: adv::silu(dstTensor, srcTensor)
    optional: []
  Swish:
    description: Weighs each element by the sigmoid of a multiple of it.
    formula: dst[i] = src[i] * sigmoid(beta * src[i])
    header: adv_api/activation/swish.h
    form: map
    params:
      scalarValue: {type: T, python: beta, doc: The factor within the sigmoid.}
    model: adv::swish(dstTensor, srcTensor, scalarValue)
    args: [dstTensor, srcTensor, calCount, scalarValue]
    optional: []
  Gelu:
    description: Takes the GELU of each element, in its approximation by tanh.
    formula: dst[i] = x * sigmoid(1.5957691 * (x + 0.044715 * x ** 3)), where x = src[i]
    form: gelu
    model: adv::gelu(dstTensor, srcTensor)
  FasterGelu:
    description: Approximates the GELU of each element by a swish.
    formula: dst[i] = src[i] * sigmoid(1.702 * src[i])
    form: gelu
    model: adv::faster_gelu(dstTensor, srcTensor)
  FasterGeluV2:
    description: Approximates the GELU of each element by parabolas.
    formula: dst[i] = x * (0.5 + sign(x) * (0.5 - 0.1444 * (min(abs(0.7071 * x), 1.769) - 1.769) ** 2))
    form: gelu
    model: adv::faster_gelu_v2(dstTensor, srcTensor)
  GeGLU:
    description: Weighs each value by the GELU of its gate.
    formula: dst[i] = src0[i] * gelu(src1[i])
    header: adv_api/activation/geglu.h
    form: gated
    scratch: copies(4, 0)
    model: adv::geglu(dstTensor, src0Tensor, src1Tensor)
    python: geglu
  ReGlu:
    description: Weighs each value by its gate, or by zero if that is negative.
    formula: dst[i] = src0[i] * max(src1[i], 0)
    header: adv_api/activation/reglu.h
    form: gated
    scratch: gated_relu()
    model: adv::reglu(dstTensor, src0Tensor, src1Tensor)
    python: reglu
    optional: [sharedTmpBuffer]
    dtypes:
      a2 950: [all_floats]
  SwiGLU:
    description: Weighs each value by the swish of its gate.
    formula: dst[i] = src0[i] * src1[i] * sigmoid(beta * src1[i])
    header: adv_api/activation/swiglu.h
    form: gated
    params:
      scalarValue: {type: float32, python: beta, doc: The factor within the sigmoid.}
    scratch: copies(6, 0)
    model: adv::swiglu(dstTensor, src0Tensor, src1Tensor, scalarValue)
    python: swiglu
    args: [dstTensor, src0Tensor, src1Tensor, scalarValue, sharedTmpBuffer, calCount]
