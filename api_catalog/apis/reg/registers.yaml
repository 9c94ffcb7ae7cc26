version: 1
title: Registers
description: >-
  What a SIMD vector function computes in. A register holds nothing until it is written, and ends
  with its function.
header: basic_api/reg_compute/kernel_reg_compute_struct_intf.h

enums:
  MaskMergeMode:
    description: What becomes of the elements that a mask leaves out.
    members:
      UNKNOWN: {value: 0, doc: "In a `CastTrait`, for a conversion that has no choice."}
      MERGING: {value: 1, doc: They keep their values.}
      ZEROING: {value: 2, doc: They become zero.}
  HighLowPart:
    description: A half of a register.
    members: {LOWEST: 0, HIGHEST: 1}
  MemType:
    description: The accesses to UB that a barrier within a vector function speaks of.
    members:
      VEC_STORE: {value: 0, doc: Stores of registers.}
      VEC_LOAD: {value: 1, doc: Loads of registers.}
      SCALAR_STORE: {value: 2, doc: Stores of scalars.}
      SCALAR_LOAD: {value: 3, doc: Loads of scalars.}
      VEC_ALL: {value: 4, doc: Loads and stores of registers.}
      SCALAR_ALL: {value: 5, doc: Loads and stores of scalars.}

structs:
  RegTrait:
    description: How many hardware registers a `RegTensor` takes.
    compile_time: true
    fields:
      REG_NUM: {type: int32, default: 1, range: [1, 2], doc: "1, or for types of 64 bits and `complex32` 2."}

constants:
  RegTraitNumOne: {type: RegTrait, value: [1], description: A tensor of one hardware register.}
  RegTraitNumTwo:
    type: RegTrait
    value: [2]
    description: >-
      Two registers, with the low and the high half of each element. The model does not execute
      such a pair.

params:
  regTrait: {type: RegTrait, default: RegTraitNumOne, doc: How many hardware registers it takes.}
  index0: {type: uint16, doc: The counter of the outermost loop.}
  index1: {type: uint16, doc: The counter of the second loop.}
  index2: {type: uint16, doc: The counter of the third loop.}
  index3: {type: uint16, doc: The counter of the fourth loop.}
  stride0: {type: uint32, doc: The elements for each turn of the outermost loop.}
  stride1: {type: uint32, doc: The elements for each turn of the second loop.}
  stride2: {type: uint32, doc: The elements for each turn of the third loop.}
  stride3: {type: uint32, doc: The elements for each turn of the fourth loop.}

classes:
  RegTensor:
    description: >-
      A vector register of 256 bytes. In Python, `reinterpret_cast(dtype)` gives the same register
      with elements of another type.
    model: RegisterHandle
    python_base: Register
    template: [T, regTrait]
  MaskReg:
    description: >-
      A bit for each byte of a vector register. An element takes part in a call if the bit of its
      first byte is set.
    model: MaskHandle
    copyable: true
  AddrReg:
    description: An offset into UB that follows the counters of up to four loops.
    model: OffsetHandle
    copyable: true
  UnalignRegForLoad:
    description: Holds the block of UB at which a run of unaligned loads stands.
    model: LoadCursorHandle
  UnalignRegForStore:
    description: Holds the bytes of a run of unaligned stores that do not fill a block yet.
    model: StoreCursorHandle

functions:
  CreateAddrReg:
    header: basic_api/reg_compute/kernel_reg_compute_addrreg_intf.h
    description: The sum of each loop's counter times its stride.
    effect: none
    template: [T]
    returns: {type: AddrReg}
    dtypes:
      950: [b8|b16|b32|b64]
    model: reg::offset
    overloads:
      one: {args: [index0, stride0]}
      two: {args: [index0, stride0, index1, stride1]}
      three: {args: [index0, stride0, index1, stride1, index2, stride2]}
      four: {args: [index0, stride0, index1, stride1, index2, stride2, index3, stride3]}
  LocalMemBar:
    header: basic_api/reg_compute/kernel_reg_compute_membar_intf.h
    description: >-
      Makes later accesses to UB of one kind wait for the earlier ones of another, within a vector
      function. Two accesses that use the same register are in order without it.
    constraints:
      - The model warns of a load or a store that meets an earlier store without one.
    params:
      src: {type: MemType, reference: false, doc: The earlier accesses.}
      dst: {type: MemType, mutated: false, doc: The accesses that wait.}
    template: [src, dst]
    model: reg::barrier
  ClearSpr:
    header: basic_api/reg_compute/kernel_reg_compute_gather_mask_intf.h
    description: Clears a special register, from within a vector function.
    params:
      spr: {type: SpecialPurposeReg, doc: Which special register.}
    template: [spr]
    model: reg::clear_special

handwritten:
  RegTensor::REG_NUM:
    description: The number of hardware registers. `ActualT` is the type of the elements.
    declared: [static constexpr int REG_NUM]
    model: members/register_traits.h
  MicroAPI:
    description: The older name of the namespace `Reg`.
    declared: [namespace MicroAPI = Reg]
    model: reg/aliases.h
