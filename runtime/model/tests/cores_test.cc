// Many cores: waiting for each other, racing on global memory, and faulting.
#include <atomic>

#include "kernel_runner.h"

using namespace asc_model;
using namespace asc_model::testing;
using AscendC::GetBlockIdx;
using AscendC::LocalTensor;
using AscendC::TPosition;

TEST_CASE("72 cores meet at barriers, on any number of threads") {
    for (const int threads : {1, 2, 5}) {
        Runner run;
        run.launch.threads = threads;
        run.launch.blocks = 24;
        run.launch.mix = {1, 2};
        std::vector<uint8_t> array(72 * 32);
        uint8_t* const x = run.lend("x", array);
        std::atomic<int> arrivals = 0;
        std::atomic<int> early = 0;
        const std::string kinds = run([&] {
            const int core = Core::current()->index;
            for (int round = 1; round <= 3; ++round) {
                touch(Pipe::MTE3, Access::Write, global(x), {(core + round) % 72 * 32, 32, 1, 0});
                ++arrivals;
                post(Pipe::MTE3, 0, {0, 72});
                receive(Pipe::S, 0, {0, 72});
                early += arrivals < 72 * round;
            }
            touch(Pipe::MTE2, Access::Read, global(x), {0, 72 * 32, 1, 0});
        });
        CHECK(kinds == "");
        CHECK(arrivals == 3 * 72);
        CHECK(early == 0);
    }
}

TEST_CASE("a signal orders only the pipes that post and receive it") {
    const auto verdict = [](Pipe poster, Pipe receiver) {
        Runner run;
        run.launch.mix = {1, 2};
        std::vector<uint8_t> array(64);
        uint8_t* const x = run.lend("x", array);
        // The cube core's result reaches the second vector core by way of the first.
        return run([&] {
            const int core = Core::current()->index;
            if (core == 0) {
                touch(Pipe::FIX, Access::Write, global(x), {0, 64, 1, 0});
                post(poster, 1, {1});
            } else if (core == 1) {
                receive(Pipe::V, 1, {0});
                post(Pipe::V, 2, {2});
            } else {
                receive(receiver, 2, {1});
                touch(Pipe::MTE2, Access::Read, global(x), {63, 1, 1, 0});
            }
        });
    };
    CHECK(verdict(Pipe::FIX, Pipe::MTE2) == "");
    CHECK(verdict(Pipe::FIX, Pipe::S) == "");
    CHECK(verdict(Pipe::M, Pipe::S) == "cross-core-race");
    CHECK(verdict(Pipe::FIX, Pipe::V) == "cross-core-race");
}

TEST_CASE("interleaved columns race only where they share a byte, whatever the threads") {
    for (const int threads : {1, 4}) {
        for (const int width : {8, 9}) {
            Runner run;
            run.launch.threads = threads;
            run.launch.blocks = 100;
            std::vector<uint8_t> array(2000 * 800);
            uint8_t* const x = run.lend("x", array);
            const std::string kinds = run([&] {
                const int64_t block = GetBlockIdx();
                for (int row = 0; row < 2000; row += 100) {
                    const int bytes = block == 56 && row == 700 ? width : 8;
                    touch(Pipe::MTE3, Access::Write, global(x),
                          {row * 800 + block * 8, bytes, 100, 800});
                }
            });
            REQUIRE(kinds == (width == 9 ? "cross-core-race" : ""));
            if (width == 8) continue;
            CHECK(run.outcome.findings[0].core == 57);
            CHECK(run.says("bytes 560456 to 560456 of the argument `x`"));
        }
    }
}

TEST_CASE("atomic copies from many cores add up, and do not race") {
    Runner run;
    run.launch.threads = 4;
    run.launch.blocks = 500;
    std::vector<int32_t> array(8);
    int32_t* const sum = run.lend("sum", array);
    CHECK(run([&] {
              const LocalTensor<int32_t> tile(TPosition::VECOUT, 0, 8);
              for (int i = 0; i < 8; ++i) tile.SetValue(i, GetBlockIdx());
              AscendC::SetAtomicAdd<int32_t>();
              AscendC::DataCopy(global(sum), tile, 8);
              AscendC::DataCopy(global(sum), tile, 8);
              AscendC::SetAtomicNone();
          }) == "");
    CHECK(array == std::vector<int32_t>(8, 500 * 499));
}

TEST_CASE("another core sees a scalar store only once it is written back") {
    for (const bool written_back : {false, true}) {
        Runner run;
        run.launch.blocks = 2;
        std::vector<int32_t> array(16);
        int32_t* const x = run.lend("x", array);
        const std::string kinds = run([&] {
            if (GetBlockIdx() == 0) {
                global(x).SetValue(3, 1);
                if (written_back) synchronize({Sync::Step::WriteBack});
                post(Pipe::S, 0, {1});
            } else {
                receive(Pipe::S, 0, {0});
                global(x).GetValue(3);
            }
        });
        CHECK(kinds == (written_back ? "" : "cross-core-race"));
    }
}

TEST_CASE("the cure for a copy of a cached store is in the kernel's own language and layer") {
    for (const bool calls_c_layer : {false, true}) {
        Runner run;
        std::vector<int32_t> array(16);
        int32_t* const x = run.lend("x", array);
        REQUIRE(run([&] {
                    Core::current()->globals.calls_c_layer = calls_c_layer;
                    global(x).SetValue(3, 1);
                    AscendC::PipeBarrier<PIPE_ALL>();
                    touch(Pipe::MTE2, Access::Read, global(x), {0, 64, 1, 0});
                }) == "cross-core-race");
        CHECK(run.says(calls_c_layer ? "`asc_dcci_single`" : "`DataCacheCleanAndInvalid`"));
    }
}

TEST_CASE("a deadlock says who waits for what") {
    Runner run;
    run.launch.threads = 2;
    run.launch.blocks = 2;
    REQUIRE(run([] {
                const int other = 1 - static_cast<int>(GetBlockIdx());
                receive(Pipe::S, 4 + other, {other});
                post(Pipe::S, 5 - other, {other});
            }) == "deadlock!");
    CHECK(run.says("block 0 waits for flag 5 from block 1"));
    CHECK(run.says("block 1 waits for flag 4 from block 0"));
}

TEST_CASE("a barrier of more blocks than the chip has cores is a deadlock") {
    Runner run;
    run.launch.blocks = 49;
    REQUIRE(run([] {
                post(Pipe::S, 0, {0, 49});
                receive(Pipe::S, 0, {0, 49});
            }) == "deadlock!");
    CHECK(run.says("Launch at most 48 blocks"));
}

TEST_CASE("the lowest block's fault is the verdict, and those that wait for it are released") {
    for (const int threads : {1, 4}) {
        Runner run;
        run.launch.threads = threads;
        run.launch.blocks = 1000;
        REQUIRE(run([] {
                    const int64_t block = GetBlockIdx();
                    if (block == 0) receive(Pipe::S, 0, {7});
                    if (block == 7)
                        for (int i = 0; i < 50000; ++i) GetBlockIdx();
                    while (block == 8) GetBlockIdx();
                    ascendc_assert(block < 7, "block %d", block);
                }) == "assert!");
        CHECK(run.says("block 7"));
        CHECK(run([] {}) == "");
    }
}

TEST_CASE("a core that spins gives way to the one that it waits for") {
    Runner run;
    run.launch.blocks = 2;
    std::atomic<bool> done = false;
    CHECK(run([&] {
              while (GetBlockIdx() == 0 && !done) {
              }
              done = true;
          }) == "");
    CHECK(done);
}

TEST_CASE("each core of a mixed block knows its index") {
    Runner run;
    run.launch.blocks = 2;
    run.launch.mix = {1, 2};
    run([] { AscendC::printf("%d.%d ", GetBlockIdx(), AscendC::GetSubBlockIdx()); });
    CHECK(run.outcome.output == "0.0 0.0 1.1 1.0 2.0 3.1 ");
}
