// Races between the pipes of one core, and undefined bytes.
#include <bitset>
#include <random>

#include "kernel_runner.h"

using namespace asc_model;
using namespace asc_model::testing;
using AscendC::HardEvent;
using AscendC::LocalTensor;
using AscendC::TPosition;

namespace {

// A random program of accesses and flags, with its verdict worked out on the plain graph of
// happens-before.
struct RandomProgram {
    struct Step {
        enum { Touch, Set, Wait } what;
        Pipe pipe;
        Access access;
        Rows rows;
        int token;
    };
    std::vector<Step> steps;

    // Each access is ordered after the earlier ones that conflict with it, but for one chance in
    // `carelessness`.
    RandomProgram(unsigned seed, int length, int carelessness) {
        std::mt19937 random(seed);
        const Pipe pipes[] = {Pipe::V, Pipe::M, Pipe::MTE1, Pipe::MTE2, Pipe::MTE3, Pipe::FIX};
        std::vector<int> pending;
        for (int i = 0; i < length; ++i) {
            const Pipe pipe = pipes[random() % 6];
            if (random() % 4 == 0) {
                pending.push_back(i);
                add({Step::Set, pipe, {}, {}, 1000 + i});
            } else if (random() % 3 == 0 && !pending.empty()) {
                std::swap(pending[random() % pending.size()], pending.back());
                add({Step::Wait, pipe, {}, {}, 1000 + pending.back()});
                pending.pop_back();
            } else {
                const int64_t bytes = 1 + random() % 24;
                const Step touch{Step::Touch,
                                 pipe,
                                 random() % 3 ? Access::Read : Access::Write,
                                 {int64_t(random() % 900), bytes, int64_t(1 + random() % 3),
                                  bytes + int64_t(random() % 20)},
                                 0};
                for (size_t earlier = 0; earlier < steps.size(); ++earlier) {
                    if (!conflict(steps[earlier], touch) || finished[index(pipe)][earlier])
                        continue;
                    if (random() % carelessness == 0) continue;
                    add({Step::Set, steps[earlier].pipe, {}, {}, 0});
                    add({Step::Wait, pipe, {}, {}, 0});
                }
                add(touch);
            }
        }
    }

    bool races = false;

private:
    using Steps = std::bitset<4096>;

    static bool conflict(const Step& a, const Step& b) {
        if (a.what != Step::Touch || (a.access == Access::Read && b.access == Access::Read))
            return false;
        if (!a.rows.extent().overlaps(b.rows.extent())) return false;
        for (int i = 0; i < a.rows.count; ++i) {
            for (int j = 0; j < b.rows.count; ++j) {
                if (a.rows.row(i).overlaps(b.rows.row(j))) return true;
            }
        }
        return false;
    }

    void add(const Step& step) {
        Steps& done = finished[index(step.pipe)];
        if (step.what == Step::Set) tokens[step.token] = done | given[index(step.pipe)];
        if (step.what == Step::Wait) done |= tokens[step.token];
        for (size_t earlier = 0; step.what == Step::Touch && earlier < steps.size(); ++earlier) {
            races |= !done[earlier] && conflict(steps[earlier], step);
        }
        given[index(step.pipe)].set(steps.size());
        steps.push_back(step);
    }

    Steps finished[kPipes];
    Steps given[kPipes];
    std::map<int, Steps> tokens;
};

}  // namespace

TEST_CASE("the verdict on random programs is that of the happens-before graph") {
    int racy = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        const RandomProgram program(seed, 700, 150);
        racy += program.races;
        Runner run;
        run.launch.auto_sync = false;
        std::vector<uint8_t> array(1024);
        uint8_t* const x = run.lend("x", array);
        const std::string kinds = run([&] {
            const LocalTensor<uint8_t> l1(TPosition::A1, 0, 1024);
            for (const auto& step : program.steps) {
                if (step.what != step.Touch) {
                    synchronize({step.what == step.Set ? Sync::Step::Set : Sync::Step::Wait,
                                 step.pipe, step.token});
                } else if (seed % 2) {
                    touch(step.pipe, step.access, l1, step.rows);
                } else {
                    touch(step.pipe, step.access, global(x), step.rows);
                }
            }
        });
        CAPTURE(seed);
        CHECK(kinds == (program.races ? "race" : ""));
    }
    CHECK(racy > 10);
    CHECK(racy < 50);
}

TEST_CASE("a long stream keeps exactly the accesses that are still in flight") {
    for (const int read_back : {4998, 4999}) {
        Runner run;
        std::vector<uint8_t> array(5000 * 32);
        uint8_t* const x = run.lend("x", array);
        const std::string kinds = run([&] {
            for (int i = 0; i < 5000; ++i) {
                if (i == 4999) AscendC::SetFlag<HardEvent::MTE3_MTE2>(0);
                touch(Pipe::MTE3, Access::Write, global(x), {i * 32, 32, 1, 0});
            }
            for (int i = 0; i < 1000; ++i) touch(Pipe::MTE2, Access::Read, global(x), {0, 0, 1, 0});
            AscendC::WaitFlag<HardEvent::MTE3_MTE2>(0);
            touch(Pipe::MTE2, Access::Read, global(x), {read_back * 32, 32, 1, 0});
        });
        CHECK(kinds == (read_back == 4999 ? "race" : ""));
    }
}

TEST_CASE("a cube core needs every flag, and the cure names the pair") {
    for (const bool flagged : {false, true}) {
        Runner run;
        run.launch.mix = {1, 0};
        const std::string kinds = run([&] {
            const LocalTensor<uint8_t> left(TPosition::A2, 0, 512);
            touch(Pipe::MTE1, Access::Write, left, {0, 512, 1, 0});
            if (flagged) {
                AscendC::SetFlag<HardEvent::MTE1_M>(0);
                AscendC::WaitFlag<HardEvent::MTE1_M>(0);
            }
            touch(Pipe::M, Access::Read, left, {256, 256, 1, 0});
        });
        REQUIRE(kinds == (flagged ? "" : "race"));
        if (flagged) continue;
        CHECK(run.says("`SetFlag<HardEvent::MTE1_M>(0)` and `WaitFlag<HardEvent::MTE1_M>(0)`"));
        CHECK(run.says("bytes 256 to 511 of L0A"));
        CHECK(run.outcome.findings[0].site.line == run.outcome.findings[0].related.site.line + 5);
    }
}

TEST_CASE("auto-sync orders the scalar unit on a vector core alone, and only when it is on") {
    const auto verdict = [](bool auto_sync, CoreMix mix) {
        Runner run;
        run.launch.auto_sync = auto_sync;
        run.launch.mix = mix;
        return run([] {
            const LocalTensor<float> tile(TPosition::VECIN, 0, 8);
            touch(Pipe::MTE2, Access::Write, tile, {0, 32, 1, 0});
            if (ASCEND_IS_AIV) {
                tile.GetValue(0);
            } else {
                touch(Pipe::S, Access::Read, tile, {0, 4, 1, 0});
            }
        });
    };
    CHECK(verdict(true, {0, 1}) == "");
    CHECK(verdict(false, {0, 1}) == "race");
    CHECK(verdict(true, {1, 0}) == "race");
}

TEST_CASE("undefined bytes follow their own lanes through strides and conversions") {
    for (int lane = 0; lane < 128; ++lane) {
        Runner run;
        const std::string kinds = run([&] {
            const LocalTensor<half> narrow(TPosition::VECCALC, 0, 256);
            const LocalTensor<float> wide(TPosition::VECCALC, 512, 128);
            // The source's blocks are two apart, and lanes 20 and 70 are left unwritten.
            for (int i = 0; i < 128; ++i) {
                if (i != 20 && i != 70) narrow.SetValue(i / 16 * 32 + i % 16, 1);
            }
            AscendC::Cast(wide, narrow, AscendC::RoundMode::CAST_NONE, 64, 2, {1, 2, 8, 8});
            AscendC::Add(wide, wide, wide, 128);
            wide.GetValue(lane);
        });
        CAPTURE(lane);
        CHECK(kinds == (lane == 20 || lane == 70 ? "uninitialized" : ""));
    }
}

TEST_CASE("padding that was given no value is undefined") {
    for (const bool is_pad : {false, true}) {
        Runner run;
        std::vector<float> array{1, 2, 3};
        float* const x = run.lend("x", array);
        float values[8];
        const std::string kinds = run([&] {
            const LocalTensor<float> tile(TPosition::VECIN, 0, 8);
            AscendC::DataCopyPad(tile, global(x), AscendC::DataCopyExtParams{1, 12, 0, 0, 0},
                                 {is_pad, 1, 2, -1.0f});
            for (int i = 0; i < 8; ++i) values[i] = tile.GetValue(i);
        });
        CHECK(kinds == (is_pad ? "" : "uninitialized"));
        if (is_pad)
            CHECK(std::vector(values, values + 8) ==
                  std::vector<float>{-1, 1, 2, 3, -1, -1, -1, -1});
    }
}

TEST_CASE("a selection drops the padding that it does not choose") {
    for (const int chosen : {13, 14}) {
        const std::string kinds = Runner()([&] {
            const LocalTensor<float> row(TPosition::VECCALC, 0, 64);
            const LocalTensor<uint64_t> bits(TPosition::VECCALC, 256, 4);
            AscendC::Duplicate(row, 1.0f, 13);
            bits.SetValue(0, (1 << chosen) - 1);
            AscendC::Select(row, bits, row, 0.0f, AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE, 64);
            AscendC::WholeReduceSum(row, row, 64, 1, 1, 1, 8);
            row.GetValue(0);
        });
        CHECK(kinds == (chosen == 13 ? "" : "uninitialized"));
    }
}
