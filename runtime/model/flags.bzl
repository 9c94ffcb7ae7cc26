"""Compiler flags of the model. Bazel loads this file, and the ninja build reads it as Python."""

MODEL_COPTS = [
    "-std=c++17",
    "-O2",
    "-fPIC",
    "-fvisibility=hidden",
    "-fvisibility-inlines-hidden",
    # A fused multiply-add rounds once where the chip rounds twice.
    "-ffp-contract=off",
    "-fno-math-errno",
    # On-chip memory is bytes, which instructions view as any type.
    "-fno-strict-aliasing",
    "-Wall",
    "-Wextra",
]

# Each of these follows MODEL_COPTS.
SIMD_COPTS = ["-O3", "-Wno-psabi"]
BINDING_COPTS = ["-O1"]
TILING_BINDING_COPTS = ["-O0"]
TEST_COPTS = ["-O0"]

MODEL_LINKOPTS = ["-pthread", "-ldl"]
