// Which pipes a queue orders, in the positions of a cube core.
#include "kernel_runner.h"

using namespace asc_model;
using namespace asc_model::testing;
using namespace AscendC;

namespace {

// Two turns at one buffer, so that the order is needed in both directions.
template <TPosition Position>
std::string take_turns(Pipe producer, Pipe consumer) {
    Runner run;
    run.launch.mix = {1, 0};
    return run([&] {
        TPipe pipe;
        TQue<Position, 1> queue;
        pipe.InitBuffer(queue, 1, 512);
        for (int turn = 0; turn < 2; ++turn) {
            LocalTensor<uint8_t> tile = queue.template AllocTensor<uint8_t>();
            touch(producer, Access::Write, tile, {0, 512, 1, 0});
            queue.EnQue(tile);
            tile = queue.template DeQue<uint8_t>();
            touch(consumer, Access::Read, tile, {0, 512, 1, 0});
            queue.FreeTensor(tile);
        }
    });
}

template <TPosition Position>
void orders_only(Pipe producer, Pipe consumer) {
    for (const Pipe writer : {Pipe::MTE2, Pipe::MTE1, Pipe::M, Pipe::FIX}) {
        for (const Pipe reader : {Pipe::MTE2, Pipe::MTE1, Pipe::M, Pipe::FIX}) {
            if (writer == reader) continue;
            CAPTURE(concat(static_cast<int>(Position), ": ", writer, " to ", reader));
            const bool races = take_turns<Position>(writer, reader).find("race") == 0;
            CHECK(races == (writer != producer || reader != consumer));
        }
    }
}

}  // namespace

TEST_CASE("a cube core's queue orders its producer and its consumer, and no other pipes") {
    orders_only<TPosition::A1>(Pipe::MTE2, Pipe::MTE1);
    orders_only<TPosition::B1>(Pipe::MTE2, Pipe::MTE1);
    orders_only<TPosition::C1>(Pipe::MTE2, Pipe::MTE1);
    orders_only<TPosition::A2>(Pipe::MTE1, Pipe::M);
    orders_only<TPosition::B2>(Pipe::MTE1, Pipe::M);
    orders_only<TPosition::C2>(Pipe::MTE1, Pipe::M);
    orders_only<TPosition::C2PIPE2GM>(Pipe::MTE1, Pipe::FIX);
    orders_only<TPosition::CO1>(Pipe::M, Pipe::FIX);
}
