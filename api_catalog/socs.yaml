# The chips that a kernel can be built for. Sizes are in bytes.
version: 1

architectures:
  310p:
    title: 310P
    npu_arch: dav-2002
    aicore_archs: {cube: dav-m200, vector: dav-m200}
    memories: {UB: 262144, L1: 1048576, L0A: 65536, L0B: 65536, L0C: 262144, BT: 0, FB: 0}
    system_workspace: 2097152
    split_cores: false
  a2:
    title: A2/A3
    npu_arch: dav-2201
    aicore_archs: {cube: dav-c220-cube, vector: dav-c220-vec}
    memories: {UB: 196608, L1: 524032, L0A: 65536, L0B: 65536, L0C: 131072, BT: 1024, FB: 2048}
    system_workspace: 16777216
    split_cores: true
    # For the profiler. They are Huawei's figures for the 910B1, but for `latencies`.
    rates:
      clock: 1800000000
      # In bytes a second, for all cores together.
      hbm: 1800000000000
      l2: 5000000000000
      l2_capacity: 201326592
      l2_line: 512
      launch_us: 20  # With every core in use.
      # In cycles. None is published, so these are assumed.
      latencies: {global: 360, vector: 20, scalar: 10}
      # Out of L1: bytes a cycle, and the latency in cycles.
      paths: {L0A: [256, 28], L0B: [128, 28], BT: [32, 20], FB: [32, 20]}
      # Out of L0C: elements a cycle, and the latency.
      fixpipe: [64, 20]
      # The terms that a 16 by 16 result takes in a cycle, by the bits of an element.
      cube: {b4: 64, b8: 32, b16: 16, b32: 4, hf32: 8}
      # Cycles for a repeat of 256 bytes: of 16-bit elements, and of 32-bit ones.
      vector:
        - cycles: [1, 1]
          apis: [Abs, Add, AddRelu, AddReluCast, Adds, And, Axpy, Brcb, Cast, CastDeq, CastDequant,
                 Compare, CompareScalar, Compares, Copy, CreateVecIndex, DataCopy, Duplicate,
                 FusedMulAdd, FusedMulAddRelu, GetCmpMask, LeakyRelu, Max, Maxs, Min, Mins, Mul,
                 MulAddRelu, MulCast, Muls, Not, Or, PairReduceSum, Reciprocal, ReducePairElem, Relu,
                 Rsqrt, Select, SetCmpMask, ShiftLeft, ShiftRight, Sub, SubRelu, SubReluCast,
                 TransDataTo5HD, Transpose]
        - {cycles: [2, 2], apis: [GatherMask, MulAddDst]}
        - {cycles: [3, 3], apis: [Gatherb]}
        - {cycles: [4, 2], apis: [Div, Exp, Ln, Sqrt]}
        - {cycles: [7, 1], apis: [BlockReduceMax, BlockReduceMin, BlockReduceSum, ReduceDataBlock]}
        - cycles: [7, 7]
          apis: [ReduceMax, ReduceMin, ReduceRepeat, ReduceSum, RepeatReduceSum, WholeReduceMax,
                 WholeReduceMin, WholeReduceSum]
        - {cycles: [16, 16], apis: [MrgSort, Sort32]}
        - {cycles: [25.6, 12.8], apis: [Gather]}
  "950":
    title: "950"
    npu_arch: dav-3510
    aicore_archs: {cube: dav-c310-cube, vector: dav-c310-vec}
    memories: {UB: 253952, L1: 524288, L0A: 65536, L0B: 65536, L0C: 262144, BT: 4096, FB: 4096}
    system_workspace: 16777216
    split_cores: true
    rates:
      like: a2  # For those that are not published for the 950PR.
      clock: 1650000000
      hbm: 1600000000000
      l2_capacity: 134217728
      l2_line: 128
      paths: {L0A: [256, 30], L0B: [256, 30], BT: [32, 20], FB: [32, 26], UB: [128, 30], L1: [128, 30]}
      fixpipe: [64, 26]
      cube: {b4: 64, b8: 32, b16: 16, b32: 1, hf32: 8}

# The start of an access to each memory is a multiple of this. GM needs only the element's size.
alignments: {UB: 32, L1: 32, L0A: 512, L0B: 512, L0C: 64, BT: 64, FB: 64}

default: Ascend910B1

socs:
  Ascend310P1: {architecture: 310p, cube_cores: 8, vector_cores: 8}
  Ascend310P3: {architecture: 310p, cube_cores: 8, vector_cores: 8}
  Ascend910B1: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend910B2: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend910B2C: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend910B3: {architecture: a2, cube_cores: 20, vector_cores: 40}
  Ascend910B4: {architecture: a2, cube_cores: 20, vector_cores: 40}
  Ascend910B4-1: {architecture: a2, cube_cores: 20, vector_cores: 40}
  Ascend910_9362: {architecture: a2, cube_cores: 20, vector_cores: 40}
  Ascend910_9372: {architecture: a2, cube_cores: 20, vector_cores: 40}
  Ascend910_9381: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend910_9382: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend910_9391: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend910_9392: {architecture: a2, cube_cores: 24, vector_cores: 48}
  Ascend950PR_9599: {architecture: "950", cube_cores: 32, vector_cores: 64}
