"""The public Bazel rules of asc-sdk."""

load("//bazel/private:kernel.bzl", _asc_kernel = "asc_kernel")
load(
    "//bazel/private:providers.bzl",
    _AscKernelInfo = "AscKernelInfo",
    _AscToolchainInfo = "AscToolchainInfo",
)

asc_kernel = _asc_kernel
AscKernelInfo = _AscKernelInfo
AscToolchainInfo = _AscToolchainInfo
