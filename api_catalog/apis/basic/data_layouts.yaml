version: 1
title: Layouts of a copy
description: >-
  The slices and the matrix layouts that `data_copy` takes. ND is row-major. NZ cuts a matrix into
  strips of columns, and stores each strip row by row.
header: basic_api/kernel_struct_data_copy.h

params:
  nValue: {type: uint16, default: 0, range: [0, 16384], doc: The rows of a matrix.}
  dValue: {type: uint32, default: 0, range: [0, 2097151], doc: The columns of a matrix.}
  dstNzC0Stride:
    type: uint16
    default: 0
    range: [0, 16384]
    doc: The blocks from one strip to the next.
  dstNzNStride:
    type: uint16
    default: 0
    range: [0, 16384]
    doc: The blocks from one row of a strip to the next.
  dstNzMatrixStride:
    type: uint32
    default: 0
    doc: The elements from one matrix of the destination to the next.

structs:
  SliceInfo:
    description: >-
      One dimension of a slice: pieces with gaps between them, from one index to another. In the
      innermost dimension a piece is `burst_len` blocks, and in the others it is one row.
    fields:
      startIndex: {type: uint32, default: 0, doc: The first index.}
      endIndex: {type: uint32, default: 31, doc: "The last index, which is included."}
      stride: {type: uint32, default: 0, doc: The indices that are skipped after each piece.}
      burstLen: {type: uint32, default: 32, doc: "The blocks in a piece, or 1 in outer dimensions."}
      shapeValue: {type: uint32, default: 0, doc: "The whole length, or 0 for the shape's."}
  Nd2NzParams:
    description: >-
      A copy of ND matrices into NZ. Zeros fill each row up to a whole block. Before the 950, each
      field has 16 bits.
    fields:
      ndNum: {type: uint16, default: 0, range: [0, 4095], doc: The number of matrices.}
      nValue: {}
      dValue: {}
      srcNdMatrixStride:
        type: uint64
        default: 0
        range: [0, 1099511627775]
        doc: The elements from one matrix of the source to the next.
      srcDValue:
        type: uint64
        default: 0
        range: [0, 1099511627775]
        doc: The elements from one row of the source to the next.
      dstNzC0Stride: {}
      dstNzNStride: {}
      dstNzMatrixStride: {}
  Dn2NzParams:
    description: A copy of column-major matrices into NZ. Zeros fill each row up to a whole block.
    fields:
      dnNum: {type: uint16, default: 0, range: [0, 4095], doc: The number of matrices.}
      nValue: {}
      dValue: {}
      srcDnMatrixStride:
        type: uint64
        default: 0
        range: [0, 1099511627775]
        doc: The elements from one matrix of the source to the next.
      srcDValue:
        type: uint64
        default: 0
        range: [0, 1099511627775]
        doc: The elements from one column of the source to the next.
      dstNzC0Stride: {}
      dstNzNStride: {}
      dstNzMatrixStride: {}
  Nz2NdParamsFull:
    description: A copy of NZ matrices, whose strips have 16 columns, into ND.
    fields:
      ndNum: {type: uint16, default: 1, range: [0, 4095], doc: The number of matrices.}
      nValue: {type: uint16, default: 0, range: [0, 8192], doc: The rows of a matrix.}
      dValue: {type: uint16, default: 0, range: [0, 8192], doc: The columns. A multiple of 16.}
      srcNdMatrixStride:
        type: uint16
        default: 1
        range: [0, 512]
        doc: "From one matrix of the source to the next, in units of 256 elements."
      srcNStride:
        type: uint16
        default: 0
        range: [0, 4096]
        doc: "From one strip to the next, in units of 16 elements."
      dstDStride:
        type: uint16
        default: 0
        doc: The elements from one row of the destination to the next.
      dstNdMatrixStride:
        type: uint16
        default: 1
        doc: The elements from one matrix of the destination to the next.
