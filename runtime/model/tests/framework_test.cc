// How arguments reach a kernel and its calls, and which are refused.
#include <cmath>

#include "acl/acl.h"
#include "kernel_runner.h"

using namespace asc_model;
using namespace asc_model::testing;
using namespace AscendC;

TEST_CASE("a value that does not fit is shown as it was given") {
    Runner run;
    REQUIRE(run([] {
                execute({{"Fill", "fill"}, Pipe::S}, {}, [](Instruction& instruction) {
                    instruction.convert({"value", "value"}, uint64_t{1} << 63, DType::Int32);
                });
            }) == "parameter!");
    CHECK(run.says("is given 9223372036854775808 for"));
}

TEST_CASE("a type that the model only moves is not printed as an integer") {
    Runner run;
    run.launch.chip = find_chip("Ascend950PR_9599");
    REQUIRE(run.launch.chip);
    REQUIRE(run([] { LocalTensor<fp8_e5m2_t>(TPosition::VECIN, 0, 32).Print(); }) == "parameter!");
    CHECK(run.says("float8_e5m2"));
}

TEST_CASE("a wide value in a struct is refused rather than cut short") {
    Runner run;
    REQUIRE(run([] {
                const LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
                Add(tile, tile, tile, 64, 1, {1, 1, 1, 264, 8, 8});
            }) == "parameter!");
    CHECK(run.says("264 for `dstRepStride`"));
}

TEST_CASE("an accumulator may overlap its source, and a shifted copy of it may not") {
    const auto verdict = [](int dst, int src, BinaryRepeatParams strides) {
        return Runner()([&] {
            const LocalTensor<float> tile(TPosition::VECCALC, 0, 1024);
            Add(tile[dst], tile[512], tile[src], 64, 3, strides);
        });
    };
    CHECK(verdict(0, 0, {1, 1, 1, 8, 8, 8}) == "");
    CHECK(verdict(0, 0, {1, 1, 1, 0, 8, 0}) == "");
    CHECK(verdict(0, 64, {1, 1, 1, 8, 8, 8}) == "");
    CHECK(verdict(0, 8, {2, 1, 2, 16, 8, 16}) == "");
    CHECK(verdict(64, 0, {1, 1, 1, 8, 8, 8}) == "parameter!");
    CHECK(verdict(0, 8, {1, 1, 1, 8, 8, 8}) == "parameter!");
}

TEST_CASE("16-bit floats round to the nearest, and ties to even") {
    for (uint16_t bits = 0; bits < 0x7bff; ++bits) {
        const double middle = (double{half_value(bits)} + half_value(bits + 1)) / 2;
        REQUIRE(half_bits(half_value(bits)) == bits);
        REQUIRE(half_bits(middle) == bits + bits % 2);
        REQUIRE(half_bits(std::nextafter(middle, 0)) == bits);
    }
    CHECK(half(1).bits == 0x3c00);
    CHECK(half_value(1) == std::ldexp(1.0f, -24));
    CHECK(half(-65520.0f).bits == 0xfc00);
    CHECK(std::isnan(static_cast<float>(half(NAN))));
    CHECK(bfloat16_t(3.140625f).bits == 0x4049);
    CHECK(bfloat16_t(257).bits == bfloat16_t(256).bits);
    CHECK(bfloat16_value(0x7f80) == INFINITY);
}

namespace {

void increment(int8_t by, __gm__ int32_t* x) {
    ascendc_assert(by > 0);
    global(x).SetValue(0, x[0] + by);
}

}  // namespace

TEST_CASE("a program launches through ACL, and hears of a fault when it synchronizes") {
    Kernel kernel = ASC_MODEL_KERNEL(increment, KERNEL_TYPE_AIV_ONLY);
    struct {
        int8_t by;
        void* x;
    } arguments{2, nullptr};
    int32_t value = 40;
    const auto launch = [&](size_t bytes) {
        return aclrtLaunchKernelWithHostArgs(&kernel, 1, nullptr, nullptr, &arguments, bytes,
                                             nullptr, 0);
    };
    REQUIRE(aclrtMalloc(&arguments.x, 4, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
    CHECK(aclrtMemcpy(arguments.x, 4, &value, 4, ACL_MEMCPY_HOST_TO_DEVICE) == ACL_SUCCESS);
    CHECK(launch(sizeof arguments) == ACL_SUCCESS);
    CHECK(aclrtSynchronizeStream(nullptr) == ACL_SUCCESS);
    CHECK(aclrtMemcpy(&value, 4, arguments.x, 4, ACL_MEMCPY_DEVICE_TO_HOST) == ACL_SUCCESS);
    CHECK(value == 42);

    CHECK(aclrtMemcpy(arguments.x, 8, &arguments, 8, ACL_MEMCPY_HOST_TO_DEVICE) ==
          ACL_ERROR_INVALID_PARAM);
    CHECK(launch(8) == ACL_ERROR_INVALID_PARAM);
    CHECK(std::string(aclGetRecentErrMsg()).find("takes 16 bytes") != std::string::npos);

    arguments.by = 0;
    CHECK(launch(sizeof arguments) == ACL_SUCCESS);
    CHECK(aclrtSynchronizeStream(nullptr) == ACL_ERROR_RT_AICORE_EXCEPTION);
    CHECK(aclrtSynchronizeStream(nullptr) == ACL_SUCCESS);
    CHECK(aclrtFree(arguments.x) == ACL_SUCCESS);
    CHECK(aclrtFree(arguments.x) == ACL_ERROR_INVALID_PARAM);
}
