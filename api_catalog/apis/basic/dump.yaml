version: 1
title: Dumping tensors
description: Prints the elements of a tensor from a running kernel.
header: basic_api/kernel_operator_dump_tensor_intf.h

params:
  local:
    name: tensor
    type: LocalTensor<T>
    doc: A tensor in UB, L1 or L0C.
  global:
    name: tensor
    type: GlobalTensor<T>
    doc: A tensor in global memory.
  dumpSize: {type: uint32, doc: How many elements to print.}

forms:
  dump:
    pipe: S
    template: [T]
    dtypes:
      310p a2 950: [bool, integers, floats]

functions:
  DumpTensor:
    description: Prints a line that says where a tensor is, and then its first elements.
    form: dump
    constraints:
      - It waits for all pipes, so it can hide a race.
      - On the chip, a call that would print more than 30 KB prints nothing.
    params:
      desc: {type: uint32, doc: "A number to know the output by, such as the line's."}
      shapeInfo:
        type: ShapeInfo
        doc: The shape to print in. A `-` stands for each element after `dump_size`.
    overloads:
      local:
        args: [local, desc, dumpSize]
        model: dump::flat(tensor, desc, dumpSize, T)
      global: {like: local, args: [global, desc, dumpSize]}
      local_shaped:
        args: [local, desc, dumpSize, shapeInfo]
        model: dump::shaped(tensor, desc, dumpSize, shapeInfo, T)
      global_shaped: {like: local_shaped, args: [global, desc, dumpSize, shapeInfo]}
  DumpAccChkPoint:
    description: The same as `dump_tensor`, from an offset.
    form: dump
    model: dump::from_offset(tensor, index, countOff, dumpSize, T)
    params:
      index: {type: uint32, doc: "A number to know the output by, such as the line's."}
      countOff: {type: uint32, doc: How many elements to skip. They fill whole blocks.}
    overloads:
      local: {args: [local, index, countOff, dumpSize]}
      global: {args: [global, index, countOff, dumpSize]}
