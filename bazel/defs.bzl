"""The public Bazel rules of asc-sdk."""

load("//bazel/private:bisheng_toolchain.bzl", _asc_bisheng_toolchain = "asc_bisheng_toolchain")
load("//bazel/private:kernel.bzl", _asc_kernel = "asc_kernel")
load("//bazel/private:library.bzl", _asc_library = "asc_library")
load("//bazel/private:model_toolchain.bzl", _asc_model_toolchain = "asc_model_toolchain")
load("//bazel/private:operator.bzl", _asc_operator = "asc_operator")
load(
    "//bazel/private:providers.bzl",
    _AscKernelInfo = "AscKernelInfo",
    _AscToolchainInfo = "AscToolchainInfo",
)
load("//bazel/private:test.bzl", _asc_test = "asc_test")

asc_kernel = _asc_kernel
asc_library = _asc_library
asc_operator = _asc_operator
asc_test = _asc_test

asc_bisheng_toolchain = _asc_bisheng_toolchain
asc_model_toolchain = _asc_model_toolchain

AscKernelInfo = _AscKernelInfo
AscToolchainInfo = _AscToolchainInfo
