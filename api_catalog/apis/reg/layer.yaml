# What the families of the register layer share.
version: 1
title: Register API
namespace: AscendC::Reg
module: asc.reg
on_demand: true
include: basic_api/reg_compute/kernel_reg_compute_intf.h
model_includes: [reg/handles.h]

defaults:
  chips: [950]
  called_from: [simd]
  pipe: V

dtype_sets:
  integers: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
  wide_integers: [int16, uint16, int32, uint32, int64, uint64]
  floats: [float16, float32]
  all_floats: [float16, bfloat16, float32]
  complexes: [complex32, complex64]
  small_floats: [float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8, float4_e2m1, float4_e1m2]
  # Every type of a width.
  b8: [bool, int8, uint8, float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8, float4_e2m1, float4_e1m2]
  b16: [int16, uint16, float16, bfloat16]
  b32: [int32, uint32, float32, complex32]
  b64: [int64, uint64, complex64]

params:
  dstReg: {type: RegTensor<T>, python: dst, mutated: true, doc: The register that takes the result.}
  dstReg0: {type: RegTensor<T>, python: dst0, mutated: true, doc: The first result.}
  dstReg1: {type: RegTensor<T>, python: dst1, mutated: true, doc: The second result.}
  srcReg: {type: RegTensor<T>, python: src, reference: true, doc: The operand.}
  srcReg0: {type: RegTensor<T>, python: src0, reference: true, doc: The first operand.}
  srcReg1: {type: RegTensor<T>, python: src1, reference: true, doc: The second operand.}
  otherSrc: {name: srcReg, type: RegTensor<U>, python: src, reference: true, doc: The operand.}
  scalarValue: {type: T, python: scalar, doc: The value that every element meets.}
  S: {default: T}
  mask: {type: MaskReg, reference: true, doc: The elements that take part.}
  dst: {type: MaskReg, mutated: true, doc: The mask that takes the result.}
  src: {type: MaskReg, reference: true, doc: The operand.}
  src0: {type: MaskReg, reference: true, doc: The first operand.}
  src1: {type: MaskReg, reference: true, doc: The second operand.}
  mode:
    type: MaskMergeMode
    default: ZEROING
    doc: What becomes of the elements that the mask leaves out.
  part: {type: HighLowPart, default: LOWEST, doc: Which half of the register.}
  layout:
    type: RegLayout
    default: ZERO
    doc: Which of the narrow elements that share a wide one's place is used.
  postMode:
    type: PostLiteral
    python_default: POST_MODE_UPDATE
    doc: Whether the address moves on afterwards.
  offset: {type: AddrReg, doc: How far after the address the access starts.}
  maskDist: {name: dist, type: MaskDist, default: DIST_NORM, doc: How the bits lie in UB.}
  maskStep: {name: offset, type: int32, doc: The bytes by which the address moves on.}
  postUpdateStride: {type: int32, python: stride, doc: The elements by which the address moves on.}
  dataMode: {type: DataCopyMode, doc: Says that the call moves blocks of 32 bytes.}
  dataBlockStride: {type: uint32, doc: "From the start of one block to that of the next, in blocks."}
  repeatStride:
    type: uint32
    doc: >-
      The blocks by which the address moves on. With `POST_MODE_NORMAL` it stays, and the access
      starts that many blocks after it.
  index: {type: RegTensor<U>, reference: true, doc: "Each element's distance from the address."}
