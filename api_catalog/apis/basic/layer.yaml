# What the families of the basic layer share.
version: 1
title: Basic API
namespace: AscendC
module: asc

dtype_sets:
  integers: [int8, uint8, int16, uint16, int32, uint32, int64, uint64]
  floats: [float16, bfloat16, float32]
  # What a repeat holds 128 or 64 of. Other widths have only the count form, and only on the 950.
  lane_integers: [int16, uint16, int32, uint32]
  float8s: [float8_e4m3fn, float8_e5m2, float8_e8m0fnu, hifloat8]
  cube_float8s: [float8_e4m3fn, float8_e5m2, hifloat8]
  float4s: [float4_e2m1, float4_e1m2]
  complexes: [complex32, complex64]
  unsigned: [uint8, uint16, uint32, uint64]
  relations: [LT, GT, EQ, LE, GE, NE]
  roundings: [CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC]

params:
  dst:
    type: LocalTensor<T>
    access: write
    memory: [UB]
    doc: The tensor that takes the result.
  src:
    type: LocalTensor<T>
    access: read
    memory: [UB]
    doc: The operand.
  globalDst:
    name: dst
    type: GlobalTensor<T>
    access: write
    memory: [GM]
    doc: The tensor to copy to.
  globalSrc:
    name: src
    type: GlobalTensor<T>
    access: read
    memory: [GM]
    doc: The tensor to copy from.
  src0:
    type: LocalTensor<T>
    access: read
    memory: [UB]
    doc: The first operand.
  src1:
    type: LocalTensor<T>
    access: read
    memory: [UB]
    doc: The second operand.
  count:
    type: int32
    range: [0, 2147483647]
    doc: How many elements to process, from the start of each tensor.
  mask:
    type: uint64
    doc: >-
      How many leading elements of each repeat take part: at most 128 of 16 bits, or 64 of 32 bits.
      In count mode, the number of elements of the whole call.
  maskBits:
    name: mask
    type: uint64[2]
    least_length: 1
    doc: >-
      One bit for each element of a repeat, as `[low, high]`. An element whose bit is clear is
      skipped, and its place in the destination keeps its value.
  repeatTime:
    type: uint8
    python: repeat_times
    doc: How many repeats to run. A repeat covers eight blocks of 32 bytes.
  isSetMask:
    type: bool
    default: true
    doc: If false, the call ignores its own mask and uses the one that `set_vector_mask` left.
  binaryConfig:
    name: config
    type: BinaryConfig
    default: DEFAULT_BINARY_CONFIG
    doc: Which tensor holds the scalar.
  scalarValue:
    type: T
    python: scalar
    doc: The value that every element meets.
