// Copies and spills: their bytes, their bounds, and those of no length.
#include <numeric>
#include <random>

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
