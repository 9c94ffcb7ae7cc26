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
  "950":
    title: "950"
    npu_arch: dav-3510
    aicore_archs: {cube: dav-c310-cube, vector: dav-c310-vec}
    memories: {UB: 253952, L1: 524288, L0A: 65536, L0B: 65536, L0C: 262144, BT: 4096, FB: 4096}
    system_workspace: 16777216
    split_cores: true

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
