// Runs a block's threads warp by warp, each until it waits, and lets them on when all have come.
#include <algorithm>

#include "instruction/execute.h"
#include "machine/reach.h"
#include "pointers/local_arrays.h"
#include "pointers/vector_function.h"
#include "simt/block.h"
#include "simt/races.h"

namespace asc_model {
namespace simt {
namespace {

using State = Thread::State;

constexpr int64_t kMostThreads = 2048;
constexpr int64_t kLeastCache = 32 << 10;
constexpr Api kStart{{"asc_vf_call", "vf_call"}, Pipe::S};

dim3 index_in(dim3 shape, uint32_t rank) {
    return {rank % shape.x, rank / shape.x % shape.y, rank / shape.x / shape.y};
}

void require_cache(const Instruction& instruction) {
    Core& core = instruction.core;
    int64_t used = core.pool.used[index(Memory::UB)];
    for (const LocalArrays::Array& each : core.globals.state<LocalArrays>().placed)
        used += each.memory == Memory::UB ? each.bytes.size() : 0;
    const int64_t most = capacity_of(core.chip, Memory::UB) - kLeastCache;
    if (used <= most) return;
    instruction.fail(
        Kind::Capacity,
        concat("starts threads, whose cache takes 32 KiB of UB, but the kernel has taken ", used,
               " bytes"),
        concat("Take at most ", most, "."));
}

void begin(Instruction& instruction, Block& block, dim3 shape, const dim3* grid) {
    Core& core = instruction.core;
    VectorFunction& running = VectorFunction::of(core);
    if (running.kind != VectorFunction::Kind::None)
        instruction.fail(Kind::State, "is called from a vector function",
                         "Call it from the kernel.");
    const int64_t count = std::min<double>(1.0 * shape.x * shape.y * shape.z, kMostThreads + 1);
    if (count < 1 || count > kMostThreads) {
        instruction.fail(Kind::Parameter,
                         concat("starts ", shape.x, " x ", shape.y, " x ", shape.z, " threads"),
                         concat("Start 1 to ", kMostThreads, "."));
    }
    const int vectors = core.launch.mix.vector;
    block[Variable::BlockDim] = shape;
    block[Variable::GridDim] = grid ? *grid : dim3(core.launch.blocks * vectors);
    block[Variable::BlockIdx] =
        index_in(block[Variable::GridDim], core.block * vectors + core.sub_block);
    block.threads.resize(count);
    for (Thread& each : block.threads) each.state = State::New;
    ++block.phase;
    running.kind = VectorFunction::Kind::Simt;
    running.watch = core.launch.warnings ? check_for_race : nullptr;
    note_unseen_writes(core, Memory::UB, {0, reach_of(core.chip, Memory::UB)});
}

// Returns whether any lane was waiting.
bool hold_meeting(Block& block, int first, int end) {
    const Thread* leader = nullptr;
    block.meeting.lanes = 0;
    for (int i = first; i < end; ++i) {
        if (block.threads[i].state != State::AtWarp) continue;
        Thread& thread = block.threads[i];
        if (!leader) std::fill_n(block.meeting.bits, kLanes, ~uint64_t{0});
        if (!leader) leader = &thread;
        if (!(thread.site == leader->site)) {
            static constexpr Api api{{"a call of a warp", "a call of a warp"}, Pipe::S};
            execute(api, thread.site, [&](Instruction& instruction) {
                instruction.fail(Kind::State,
                                 concat("is reached by thread ", i,
                                        " while others of its warp wait at "
                                        "another, and the CPU model does not execute that"),
                                 "Move the call out of the branch, so that every lane makes it.",
                                 {leader->site, "they wait here"});
            });
        }
        block.meeting.lanes |= 1u << (i - first);
        block.meeting.bits[i - first] = thread.offered;
        thread.state = State::Ready;
    }
    return leader;
}

void run_warp(Core& core, Block& block, int first) {
    const int end = std::min<int>(first + kLanes, block.threads.size());
    do {
        for (int i = first; i < end; ++i) {
            if (block.threads[i].state > State::Ready) continue;
            core.poll();
            block.current = i;
            block[Variable::ThreadIdx] = index_in(block[Variable::BlockDim], i);
            take_turn(block);
        }
    } while (hold_meeting(block, first, end));
}

void warn_of_absent(const Block& block, const Thread& waiting, const Thread& absent) {
    static constexpr Api api{{"asc_syncthreads", "syncthreads"}, Pipe::S};
    execute(api, waiting.site, [&](Instruction& instruction) {
        const bool has_ended = absent.state == State::Ended;
        const Related other = has_ended ? Related{} : Related{absent.site, "it waits here"};
        if (!instruction.should_warn(Kind::Deadlock, other.site)) return;
        instruction.warn(Kind::Deadlock,
                         concat("waits for thread ", &absent - block.threads.data(), ", which ",
                                has_ended ? "has ended" : "waits at another such call"),
                         "Let every thread of the block come to the same call.", other);
    });
}

// Returns whether any thread was waiting.
bool open_barrier(Block& block) {
    auto& threads = block.threads;
    const auto waits = [](const Thread& each) { return each.state == State::AtBarrier; };
    const auto first = std::find_if(threads.begin(), threads.end(), waits);
    if (first == threads.end()) return false;
    const auto is_absent = [&](const Thread& t) { return !waits(t) || !(t.site == first->site); };
    if (const auto absent = std::find_if(threads.begin(), threads.end(), is_absent);
        absent != threads.end())
        warn_of_absent(block, *first, *absent);
    for (Thread& each : threads) each.state = waits(each) ? State::Ready : each.state;
    ++block.phase;
    return true;
}

Block& wait(Site site, State state, uint64_t offered) {
    Block& block = running_block(site);
    Thread& thread = block.threads[block.current];
    thread.state = state;
    thread.site = site;
    thread.offered = offered;
    end_turn(block);
    return block;
}

}  // namespace

Block& running_block(Site site) noexcept {
    Core* const core = Core::current();
    if (Block* const block = core ? &Block::of(*core) : nullptr; block && block->current >= 0)
        return *block;
    static constexpr Api api{{"SIMT code", "SIMT code"}, Pipe::S};
    execute(api, site, [](Instruction& instruction) {
        instruction.fail(
            Kind::State, "runs where no threads have been started",
            "Put it in a `__simt_vf__` function, and start that with "
            "`asc_vf_call<function>(dim3(threads), ...)`. Or build with `--enable-simt`.");
    });
    __builtin_unreachable();
}

void run_threads(Site site, dim3 shape, const dim3* grid, void (*run)(const void*),
                 const void* closure) noexcept {
    Core& core = *execute(kStart, site, [&](Instruction& instruction) {
        require_cache(instruction);
        begin(instruction, Block::of(instruction.core), shape, grid);
        return &instruction.core;
    });
    Block& block = Block::of(core);
    block.run = run;
    block.closure = closure;
    do {
        for (size_t first = 0; first < block.threads.size(); first += kLanes)
            run_warp(core, block, first);
    } while (open_barrier(block));
    block.current = -1;
    VectorFunction::of(core).kind = VectorFunction::Kind::None;
    VectorFunction::of(core).watch = nullptr;
    execute(kStart, site, require_cache);  // The function may have declared arrays.
}

const dim3& variable(Site site, Variable which) noexcept { return running_block(site)[which]; }

int rank(Site site) noexcept { return running_block(site).current; }

void wait_for_block(Site site) noexcept { wait(site, State::AtBarrier, 0); }

const Meeting& meet(Site site, uint64_t bits) noexcept {
    return wait(site, State::AtWarp, bits).meeting;
}

int source_lane(Site site, Lane kind, int64_t which, int width) noexcept {
    if (width < 1 || width > kLanes || (width & (width - 1))) {
        static constexpr Api api{{"a shuffle", "a shuffle"}, Pipe::S};
        execute(api, site, [&](Instruction& instruction) {
            instruction.fail(Kind::Parameter, concat("has a `width` of ", width),
                             "Give 1, 2, 4, 8, 16 or 32.");
        });
    }
    const int own = rank(site) % kLanes, first = own & -width;
    if (kind == Lane::At) return first + (which & (width - 1));
    const int64_t lane = kind == Lane::Up     ? own - which
                         : kind == Lane::Down ? own + which
                                              : own ^ which;
    return (kind == Lane::Up ? first : 0) <= lane && lane < first + width ? lane : own;
}

}  // namespace simt

void enter_simt(int64_t max_threads, Site site) noexcept {
    const int64_t count = simt::running_block(site).threads.size();
    if (count <= max_threads) return;
    static constexpr Api api{{"a SIMT function", "a SIMT function"}, Pipe::S};
    execute(api, site, [&](Instruction& instruction) {
        instruction.fail(
            Kind::Parameter, concat("is started with ", count, " threads, and takes ", max_threads),
            concat("Start fewer, or give it ",
                   instruction.core.launch.spell(concat("__launch_bounds__(", count, ")"),
                                                 concat("max_threads=", count)),
                   "."));
    });
}

}  // namespace asc_model
