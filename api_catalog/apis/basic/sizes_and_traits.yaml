version: 1
title: Sizes, rounding and type traits
description: >-
  Constants and small functions that come with `kernel_operator.h`. No page documents most of them,
  but the official examples use them.
header: kernel_operator.h

constants:
  ONE_BLK_SIZE: {type: uint16, value: 32, description: The bytes of a block.}
  ONE_REPEAT_BYTE_SIZE: {type: int32, value: 256, description: A repeat's 8 blocks in bytes.}
  ONE_BYTE_BIT_SIZE: {type: int32, value: 8, description: The elements for each byte of a mask.}
  DEFAULT_BLK_NUM: {type: int32, value: 8, description: The blocks of a repeat.}
  DEFAULT_BLK_STRIDE: {type: int32, value: 1, description: The stride of blocks with no gaps.}
  DEFAULT_REPEAT_STRIDE: {type: uint8, value: 8, description: The stride of repeats with no gaps.}
  HALF_DEFAULT_REPEAT_STRIDE: {type: uint8, value: 4, description: A stride of 4 blocks.}
  ONE_FOURTH_DEFAULT_REPEAT_STRIDE: {type: uint8, value: 2, description: A stride of 2 blocks.}
  MAX_REPEAT_TIMES: {type: int32, value: 255, description: The most repeats of one instruction.}
  B16_BYTE_SIZE: {type: uint8, value: 2, description: The bytes of a 16-bit element.}
  B32_BYTE_SIZE: {type: uint8, value: 4, description: The bytes of a 32-bit element.}
  B16_DATA_NUM_PER_BLOCK: {type: uint8, value: 16, description: The 16-bit elements of a block.}
  B32_DATA_NUM_PER_BLOCK: {type: uint8, value: 8, description: The 32-bit elements of a block.}
  B16_DATA_NUM_PER_REPEAT: {type: int32, value: 128, description: The 16-bit elements of a repeat.}
  B32_DATA_NUM_PER_REPEAT: {type: int32, value: 64, description: The 32-bit elements of a repeat.}
  ONE_BLK_HALF_NUM: {type: uint32, value: 16, description: The float16 elements of a block.}
  ONE_BLK_FLOAT_NUM: {type: uint32, value: 8, description: The float32 elements of a block.}
  ONE_REPEAT_HALF_SIZE: {type: uint32, value: 128, description: The float16 elements of a repeat.}
  ONE_REPEAT_FLOAT_SIZE: {type: uint32, value: 64, description: The float32 elements of a repeat.}
  BLOCK_CUBE: {type: int32, value: 16, description: The rows of a fractal.}
  CUBE_MAX_SIZE: {type: int32, value: 256, description: The float16 elements of a fractal.}
  DEFAULT_C0_SIZE: {type: int32, value: 32, description: The bytes of a fractal's row.}
  BYTE_PER_FRACTAL: {type: int32, value: 512, description: The bytes of a fractal's 16 rows.}
  K_MAX_DIM: {type: int32, value: 8, description: The most dimensions of a sliced copy.}
  NCHW_CONV_ADDR_LIST_SIZE: {type: int32, value: 16, description: The addresses of a 5HD transpose.}
  TMP_UB_SIZE: {type: uint32, value: 8192, description: The bytes of UB that CANN's calls keep.}

handwritten:
  DivCeil:
    description: Divides, and rounds up. `ConstCeil`, and `Ceil` of two numbers, do the same.
    declared: ["constexpr uint32_t DivCeil(uint32_t a, uint32_t b)"]
    python: (a + b - 1) // b
    model: rounding_and_traits.h
  AlignUp:
    description: Rounds `a` up to a multiple of `b`.
    declared: ["constexpr uint32_t AlignUp(uint32_t a, uint32_t b)"]
    python: (a + b - 1) // b * b
    model: rounding_and_traits.h
  IsSameType:
    description: >-
      Tells in its `value` whether two types are one. `AscendC::Std` has the other traits.
    declared: ["template <typename T, typename U> struct IsSameType"]
    python: x.dtype == y.dtype
    model: rounding_and_traits.h
  Conditional:
    description: Has as its `type` the first of two if a condition holds, and else the second.
    declared: ["template <bool condition, typename T, typename U> struct Conditional"]
    python: first if condition else second
    model: rounding_and_traits.h
  AscendCUtils::SetOverflow:
    description: With 0, float16 results saturate. With 1, they overflow to infinity.
    declared: ["static void SetOverflow(uint64_t ctrlValue)"]
    python: asc.set_ctrl_spr(48, 48, value)
    chips: [a2, 950]
    model: rounding_and_traits.h
