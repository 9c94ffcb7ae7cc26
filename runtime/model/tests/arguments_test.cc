// Which arguments an instruction refuses, and how it shows them.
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
