"""What kernels and toolchains tell the rules that use them."""

AscKernelInfo = provider(
    "A kernel, built ahead of time.",
    fields = {
        "name": "The kernel's name in the binary.",
        "source": "Its Ascend C, a File.",
        "binary": "The binary for the toolchain's target, a File.",
    },
)

AscToolchainInfo = provider(
    "How `asc compile` is to build for one back end.",
    fields = {
        "arguments": "Options that select the back end and name its files, a list of strings.",
        "files": "The files that the back end reads, a depset.",
        "binary_extension": "How the name of a binary ends.",
    },
)
