// Maps positions to memories, and events to pipes.
#include "framework/positions.h"

#include <array>
#include <string_view>

#include "framework/cures.h"

namespace asc_model {
namespace {

using AscendC::HardEvent;
using AscendC::TPosition;

constexpr Pipe pipe_named(std::string_view name) {
    int pipe = 0;
    while (name != name_of(static_cast<Pipe>(pipe))) ++pipe;
    return static_cast<Pipe>(pipe);
}

// An event is named after its pipes, and the events are numbered with no gap.
constexpr auto kEvents = [] {
    constexpr size_t count = [] {
        size_t events = 0;
        while (*name_of(static_cast<HardEvent>(events))) ++events;
        return events;
    }();
    std::array<PipePair, count> events{};
    for (size_t i = 0; i < count; ++i) {
        const std::string_view name = name_of(static_cast<HardEvent>(i));
        const size_t split = name.find('_');
        events[i] = {pipe_named(name.substr(0, split)), pipe_named(name.substr(split + 1))};
    }
    return events;
}();

}  // namespace

Memory memory_of(const Instruction& instruction, TPosition position) {
    const bool split = instruction.core.chip.architecture->split_cores;
    switch (position) {
        case TPosition::GM:
            return Memory::GM;
        case TPosition::VECIN:
        case TPosition::VECOUT:
        case TPosition::VECCALC:
            return Memory::UB;
        case TPosition::A1:
        case TPosition::B1:
        case TPosition::TSCM:
            return Memory::L1;
        case TPosition::A2:
            return Memory::L0A;
        case TPosition::B2:
            return Memory::L0B;
        case TPosition::CO1:
            return Memory::L0C;
        case TPosition::C1:
            return split ? Memory::L1 : Memory::UB;
        case TPosition::C2:
            return split ? Memory::BT : Memory::L0C;
        case TPosition::C2PIPE2GM:
            return Memory::FB;
        case TPosition::CO2:
            return split ? Memory::GM : Memory::UB;
        case TPosition::SPM:
            return split ? Memory::GM : Memory::L1;
        default:
            instruction.fail(
                Kind::Parameter,
                concat("is given the position ", position, ", for which the model has no memory"),
                "Use another position, such as VECIN, VECOUT or VECCALC.");
    }
}

Memory local_memory_of(const Instruction& instruction, TPosition position) {
    const Memory memory = memory_of(instruction, position);
    if (memory == Memory::GM) {
        instruction.fail(
            Kind::Parameter,
            concat("is given the position ", position, ", which lies in global memory"),
            "Use a position on the core, such as VECIN, VECOUT or VECCALC.");
    }
    return memory;
}

PipePair pipes_of(HardEvent event) { return kEvents.at(static_cast<size_t>(event)); }

std::optional<Pipe> pipe_of(pipe_t pipe) {
    switch (pipe) {
        case PIPE_S:
            return Pipe::S;
        case PIPE_V:
            return Pipe::V;
        case PIPE_M:
            return Pipe::M;
        case PIPE_MTE1:
            return Pipe::MTE1;
        case PIPE_MTE2:
            return Pipe::MTE2;
        case PIPE_MTE3:
            return Pipe::MTE3;
        case PIPE_FIX:
            return Pipe::FIX;
        default:
            return std::nullopt;
    }
}

std::optional<HardEvent> event_between(Pipe from, Pipe to) {
    for (size_t i = 0; i < kEvents.size(); ++i) {
        if (kEvents[i].from == from && kEvents[i].to == to) return static_cast<HardEvent>(i);
    }
    return std::nullopt;
}

std::string spell_ordering(const Core& core, Pipe from, Pipe to) {
    const Launch& launch = core.launch;
    const bool in_c = core.globals.calls_c_layer;
    if (from == to || !event_between(from, to)) {
        const std::string pipe = concat("PIPE_", from == to ? name_of(from) : "ALL");
        return in_c ? launch.spell(concat("asc_sync_pipe(", pipe, ")"),
                                   concat("asc.c.sync_pipe(asc.PipeID.", pipe, ")"))
                    : launch.spell(concat("PipeBarrier<", pipe, ">()"),
                                   concat("asc.pipe_barrier(asc.PipeID.", pipe, ")"));
    }
    const auto call = [&](const Cure& cure) {
        if (in_c) {
            return launch.spell(
                concat(cure.c_layer.cpp, "(PIPE_", from, ", PIPE_", to, ", EVENT_ID0)"),
                concat(cure.c_layer.python, "(asc.PipeID.PIPE_", from, ", asc.PipeID.PIPE_", to,
                       ")"));
        }
        return launch.spell(concat(cure.basic.cpp, "<HardEvent::", from, "_", to, ">(0)"),
                            concat(cure.basic.python, "(asc.HardEvent.", from, "_", to, ", 0)"));
    };
    return concat(call(cures::kSetFlag), " and ", call(cures::kWaitFlag));
}

}  // namespace asc_model
