// A C++ program launches what `asc_kernel` has built, through ACL and the kernel's header.
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

#include "acl/acl.h"
#include "bazel/tests/scale_args.h"

static void check(aclError status) {
    if (status != ACL_SUCCESS) std::exit(2);
}

int main() {
    std::ifstream file("bazel/tests/scale.so", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    float values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    scale_args args = {nullptr, 8};
    aclrtBinHandle binary;
    aclrtFuncHandle kernel;
    check(aclInit(nullptr));
    check(aclrtSetDevice(0));
    check(aclrtMalloc(&args.x, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST));
    check(aclrtMemcpy(args.x, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
    check(aclrtBinaryLoadFromData(bytes.data(), bytes.size(), nullptr, &binary));
    check(aclrtBinaryGetFunction(binary, SCALE_NAME, &kernel));
    check(aclrtLaunchKernelWithHostArgs(kernel, 1, nullptr, nullptr, &args, SCALE_ARGS_SIZE, nullptr, 0));
    check(aclrtSynchronizeDevice());
    check(aclrtMemcpy(values, sizeof values, args.x, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST));
    return values[0] == 3 && values[7] == 24 ? 0 : 1;
}
