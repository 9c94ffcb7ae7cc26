"""What kernels and toolchains tell the rules that use them."""

AscKernelInfo = provider(
    "Kernels of one source, built ahead of time. Each field is a File.",
    fields = {
        "source": "The Ascend C.",
        "binary": "The binary for the toolchain's target.",
        "manifest": "What `asc.load` takes.",
        "header": "The kernels' arguments, as C structs.",
    },
)

AscToolchainInfo = provider(
    "How `asc compile` is to build for one back end.",
    fields = {
        "arguments": "Options that select the back end and name its files, a list of strings.",
        "files": "The files that the back end reads, a depset.",
        "binary_extension": "How the name of a kernel's binary ends.",
        "runtime": "ACL's headers and library, for the host's code: a CcInfo.",
    },
)
