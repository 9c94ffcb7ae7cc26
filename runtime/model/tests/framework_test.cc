// Copies, bounds, scalars and the ACL functions.
#include <cmath>
#include <numeric>
#include <random>

#include "acl/acl.h"
#include "kernel_runner.h"
#include "profiler/profiler.h"

using namespace asc_model;
using namespace asc_model::testing;
using namespace AscendC;

TEST_CASE("bursts skip their gaps, and a padded copy fills its last block with the first element") {
    Runner run;
    std::vector<int64_t> from(16);
    std::iota(from.begin(), from.end(), 10);
    std::vector<int64_t> to(20);
    int64_t* const x = run.lend("x", from);
    int64_t* const y = run.lend("y", to);
    CHECK(run([&] {
              const LocalTensor<int64_t> tile(TPosition::VECIN, 0, 16);
              DataCopy(tile, global(x), DataCopyParams{2, 1, 1, 0});
              DataCopyPad(tile[8], global(x)[1], DataCopyExtParams{2, 16, 8, 0, 0},
                          DataCopyPadExtParams<int64_t>());
              PipeBarrier<PIPE_ALL>();
              DataCopy(global(y), tile, 16);
              DataCopyPad(global(y)[16], tile, DataCopyExtParams{2, 8, 1, 16, 0});
          }) == "");
    CHECK(to == std::vector<int64_t>{10, 11, 12, 13, 18, 19, 20, 21, 11, 12,
                                     11, 11, 14, 15, 14, 14, 10, 0,  0,  11});
}

// Under AddressSanitizer, this is what shows that no access leaves its array.
TEST_CASE("wild copies stay within the arrays that they are bound to") {
    std::mt19937_64 random(1);
    const auto wild = [&](int bits) {
        return static_cast<int64_t>(random() >> (63 - random() % bits));
    };
    int faults = 0;
    for (int round = 0; round < 2000; ++round) {
        Runner run;
        run.launch.warnings = round % 2;
        std::vector<uint8_t> guarded(300, 7);
        run.launch.memory.add({"x", reinterpret_cast<std::byte*>(&guarded[100]), 100, true}, false);
        faults +=
            !run([&] {
                 const LocalTensor<uint8_t> tile(TPosition::VECIN, 0, 1024);
                 const auto x = global(&guarded[100])[round % 3 ? wild(8) - 50 : wild(64)];
                 if (round % 5 == 0) SetAtomicAdd<int32_t>();
                 DataCopyPad(tile[wild(14) * 32], x,
                             DataCopyExtParams{wild(6), wild(10), wild(32), wild(4), 0}, {});
                 DataCopyPad(x, tile, DataCopyExtParams{wild(6), wild(10), wild(4), wild(32), 0});
             }).empty();
        guarded.erase(guarded.begin() + 100, guarded.begin() + 200);
        REQUIRE(guarded == std::vector<uint8_t>(200, 7));
    }
    CHECK(faults > 500);
}

TEST_CASE("a copy of no bytes of global memory does nothing") {
    Runner run;
    std::vector<half> array(512, half(7));
    half* const x = run.lend("x", array);
    const auto verdict = [&](auto copy) {
        return run([&] {
            TPipe pipe;
            pipe.InitSpmBuffer(global(x), 1024);
            copy(pipe, LocalTensor<half>(TPosition::VECIN, 0, 256));
        });
    };
    SUBCASE("to strips") {
        for (const int matrices : {0, 2}) {
            const Nd2NzParams none{matrices, 0, 16, 16, 16, 1, 1, 16};
            CHECK(verdict([&](TPipe&, auto tile) { DataCopy(tile, global(x), none); }) == "");
        }
    }
    SUBCASE("spilled") {
        CHECK(verdict([](TPipe& pipe, auto tile) { pipe.WriteSpmBuffer(tile, 0); }) == "");
        CHECK(verdict([](TPipe& pipe, auto tile) { pipe.ReadSpmBuffer(tile, 8); }) == "misaligned");
    }
    CHECK(std::all_of(array.begin(), array.end(), [](half each) { return each.bits == 0x4700; }));
}

TEST_CASE("the profiler gives a copy of no bytes no time, and needs no rate for it") {
    const profiler::Rates rates(
        "clock 1 hbm 1 l2 1 l2_capacity 512 l2_line 512 latencies.global 9 latencies.vector 9 "
        "latencies.scalar 9 fixpipe.0 1 fixpipe.1 9 cube.b4 1 cube.b8 1 cube.b16 1 cube.b32 1 "
        "cube.hf32 1");
    Runner run;
    std::vector<float> array(8);
    float* const x = run.lend("x", array);
    profiler::Profiler profiler(run.launch, rates);
    run.launch.tools = {&profiler};
    CHECK(run([&] {
              const LocalTensor<float> tile(TPosition::VECIN, 0, 8);
              DataCopy(tile, global(x), 0);
              DataCopy(global(x), tile, 0);
          }) == "");
    const std::string estimate = profiler.estimate(8);
    CHECK(estimate.find("\"is_guessed\":true") == std::string::npos);
    CHECK(estimate.find("\"spans\":[]") != std::string::npos);
}

TEST_CASE("a spill of a shape that no memory holds is out of bounds") {
    Runner run;
    std::vector<uint8_t> array(64);
    uint8_t* const x = run.lend("x", array);
    CHECK(run([&] {
              TPipe pipe;
              pipe.InitSpmBuffer(global(x), 64);
              LocalTensor<uint8_t> tile(TPosition::VECIN, 0, 64);
              const uint32_t lengths[] = {1u << 31, 1u << 31, 3};
              tile.SetShapeInfo(ShapeInfo(3, lengths));
              pipe.WriteSpmBuffer(tile, 0);
          }).find("out-of-bounds!") != std::string::npos);
}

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

TEST_CASE("copies of any length and alignment are exact in a large array") {
    std::vector<uint8_t> from(9 << 20);
    std::vector<uint8_t> to(from.size());
    std::iota(from.begin(), from.begin() + 500000, 1);
    std::vector<uint8_t> expected(500000);
    Runner run;
    uint8_t* const x = run.lend("x", from);
    uint8_t* const y = run.lend("y", to);
    CHECK(run([&] {
              const LocalTensor<uint8_t> tile(TPosition::VECIN, 0, 8192);
              for (int i = 0; i < 70; ++i) {
                  const DataCopyExtParams burst{1, 4090 + i * 7, 0, 0, 0};
                  DataCopyPad(tile, global(x)[i * 3], burst, {});
                  PipeBarrier<PIPE_ALL>();
                  DataCopyPad(global(y)[i * 5001], tile, burst);
                  PipeBarrier<PIPE_ALL>();
                  std::copy_n(x + i * 3, burst.blockLen, &expected[i * 5001]);
              }
          }) == "");
    CHECK(std::equal(expected.begin(), expected.end(), to.begin()));
}
