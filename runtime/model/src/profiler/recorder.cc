// Prices an instruction by its pipe: by repeats, by fractals, or by the bytes that it moves.
#include "profiler/recorder.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "instruction/runs.h"
#include "instruction/scalar.h"
#include "pointers/vector_function.h"

namespace asc_model::profiler {
namespace {

using StepKind = Step::Kind;

constexpr size_t kMostPending = 64;
constexpr size_t kScalarCacheLines = 512;
// A float counts no single cycles beyond 2**24.
constexpr float kLongestStep = 1 << 20;
// So many calls in a loop of scalar accesses make no new step in each turn.
constexpr size_t kLookBack = 4;
constexpr int kThreadsOfWarp = 32;

int64_t bytes_in(const Operand& operand, const Lanes& lanes) {
    int64_t bytes = 0;
    for_each_range(operand, lanes, [&](Range range) { bytes += range.size(); });
    return bytes;
}

}  // namespace

Recorder::Recorder(Profiler& profiler, Core& core)
    : profiler_(profiler), rates_(profiler.rates), core_(core) {}

Recorder* Recorder::of(const Core& core) {
    const std::vector<Tool*>& tools = core.launch.tools;
    const auto* profiler = tools.empty() ? nullptr : dynamic_cast<Profiler*>(tools.back());
    return profiler ? profiler->recorder(core.index) : nullptr;
}

Recorder::Call& Recorder::call_of(const Instruction& instruction) {
    const auto [found, is_new] = calls_.try_emplace({instruction.site, instruction.api.name.cpp});
    if (is_new) {
        const char* const name = instruction.api.name.cpp;
        const char* const twin = instruction.api.twin;
        const int number = profiler_.number_of(instruction.site, instruction.api.name);
        found->second = {number, &recording_.origins[number],
                         rates_.of_vector_api(twin ? twin : name),
                         std::strncmp(name, "InitBuf", 7) == 0};
    }
    return found->second;
}

void Recorder::add(Step step) {
    if (!inner_.empty()) add_inner();
    step.issue = std::exchange(issue_, 0);
    recording_.program.steps.push_back(step);
}

void Recorder::executed(const Instruction& instruction) {
    if (mutes_ > 0) return;
    const Call& call = call_of(instruction);
    ++call.origin->calls;
    const VectorFunction::Kind kind = VectorFunction::of(core_).kind;
    const bool is_inner = kind != VectorFunction::Kind::None && instruction.pipe == Pipe::V;
    if (!is_inner && ++issue_ > kLongestStep) add({StepKind::Work, Pipe::S, call.number});
    if (call.makes_buffers) recording_.memory.add_buffers(core_);
    if (!is_inner && instruction.begin() == instruction.end()) return;

    if (is_inner) {
        note_inner(instruction, call, kind == VectorFunction::Kind::Simt);
    } else if (instruction.pipe == Pipe::S) {
        add_scalar(instruction, call);
    } else if (instruction.pipe == Pipe::V) {
        add_vector(instruction, call);
    } else if (instruction.pipe == Pipe::M) {
        add({StepKind::Work, Pipe::M, call.number, 0, {std::exchange(product_cycles_, 0)}});
    } else {
        add_copy(instruction, call);
    }
    for (const Operand& operand : instruction) {
        // Hidden scratch space is all that is left of UB, however little of it is needed.
        const bool is_hidden =
            operand.footprint.scratch && operand.parameter->position == Parameter::kNoArgument;
        if (operand.region || operand.extent.empty() || is_hidden) continue;
        if (operand.access != Access::Read) recording_.memory.add_written(instruction, operand);
        if (operand.memory == Memory::UB && instruction.pipe != Pipe::S)
            leave_pending(instruction.pipe, operand);
    }
}

void Recorder::add_scalar(const Instruction& instruction, const Call& call) {
    float cycles = 0;
    for (const Operand& operand : instruction) {
        cycles += rates_.scalar_latency;
        if (operand.memory == Memory::UB) await_pending(operand);
        if (!operand.region || operand.access == Access::Write) continue;
        const int64_t number = operand.region - &core_.launch.memory[0];
        const int64_t line = operand.extent.begin / kCacheLineBytes + (number + 1) * 1'000'000'007;
        cached_lines_.resize(kScalarCacheLines);
        int64_t& cached = cached_lines_[static_cast<uint64_t>(line) % kScalarCacheLines];
        if (std::exchange(cached, line) != line || operand.parameter->uncached)
            cycles += rates_.gm_latency;
    }
    if (!inner_.empty()) add_inner();
    // Within a run of scalar accesses the order makes no difference, so each call has one step.
    std::vector<Step>& steps = recording_.program.steps;
    for (size_t back = 1; back <= std::min(kLookBack, steps.size()); ++back) {
        Step& step = steps[steps.size() - back];
        if (step.kind != StepKind::Work || step.pipe != Pipe::S) break;
        if (step.origin != call.number) continue;
        if (step.cost.cycles > kLongestStep) break;
        step.cost.cycles += cycles;
        return;
    }
    add({StepKind::Work, Pipe::S, call.number, 0, {cycles}});
}

// The vector unit starts an instruction only when the one before has ended.
void Recorder::add_vector(const Instruction& instruction, const Call& call) {
    const Lanes& lanes = instruction.lanes;
    int64_t repeats = lanes.repeats, elements = lanes.count, width = 0;
    bool is_composite = false;
    for (const Operand& operand : instruction) {
        is_composite |= operand.footprint.scratch;
        if (operand.footprint.scratch || operand.extent.empty()) continue;
        const int64_t size = std::max<int64_t>(size_of(operand.dtype), 1);
        if (width == 0) width = size;
        if (lanes.repeats > 0) continue;
        const int64_t bytes = bytes_in(operand, lanes);
        repeats = std::max(repeats, ceil_div(bytes, kRepeatBytes));
        elements = std::max(elements, bytes / size);
    }
    if (repeats == 0) return;
    const float cycles = repeats * (call.repeat_cycles ? (*call.repeat_cycles)[width > 2] : 1);
    call.origin->is_guessed |= is_composite || !call.repeat_cycles;
    recording_.vector.operations += elements;
    recording_.vector.cycles += cycles;
    add({StepKind::Work, Pipe::V, call.number, 0, {cycles + rates_.vector_latency}});
}

// No rate is published for a vector function. A call takes a cycle, for a register or for a warp.
void Recorder::note_inner(const Instruction& instruction, const Call& call, bool is_thread) {
    const Operand* const global = std::find_if(instruction.begin(), instruction.end(),
                                               [](const Operand& each) { return each.region; });
    const Region* const region = global == instruction.end() ? nullptr : global->region;
    auto inner = std::find_if(inner_.begin(), inner_.end(), [&](const Inner& each) {
        return each.number == call.number && each.region == region;
    });
    if (inner == inner_.end())
        inner =
            inner_.insert(inner, {call.number, region, region && global->access != Access::Read});
    call.origin->is_guessed = true;
    inner->cycles += is_thread ? 1.0 / kThreadsOfWarp : 1;
    const Range bytes = region ? global->extent.clipped({0, region->bytes}) : Range{0, 0};
    if (bytes.empty()) return;
    inner->reached = inner->bytes == 0 ? bytes : inner->reached.hull(bytes);
    inner->bytes += bytes.size();
}

// The threads' accesses to an array pass as copies of as many bytes, as if they lay together.
void Recorder::add_inner() {
    std::vector<Transfer>& transfers = recording_.program.transfers;
    float latency = rates_.vector_latency;
    for (const Inner& each : std::exchange(inner_, {})) {
        const float cycles = each.cycles + std::exchange(latency, 0);
        if (each.bytes == 0) add({StepKind::Work, Pipe::V, each.number, 0, {cycles}});
        for (int64_t left = each.bytes; left > 0;) {
            const int64_t bytes = std::min(left, each.reached.size()), count = left / bytes;
            const int region = each.region - &core_.launch.memory[0];
            add({StepKind::Transfer,
                 Pipe::V,
                 each.number,
                 static_cast<int32_t>(transfers.size()),
                 {cycles * bytes * count / each.bytes, rates_.gm_latency}});
            transfers.push_back(
                {region, each.writes, false, {each.reached.begin, bytes, count, 0}});
            left -= bytes * count;
        }
    }
}

void Recorder::add_copy(const Instruction& instruction, const Call& call) {
    const Operand *global = nullptr, *written = nullptr, *read = nullptr;
    for (const Operand& operand : instruction) {
        if (operand.extent.empty()) continue;
        const Operand*& role = operand.region                   ? global
                               : operand.access == Access::Read ? read
                                                                : written;
        if (!role || operand.extent.size() > role->extent.size()) role = &operand;
    }
    if (!global && !written && !read) return;
    const Lanes& lanes = instruction.lanes;
    std::optional<Cost> cost;
    if (read && read->memory == Memory::L0C) {
        cost = rates_.of_fixpipe(bytes_in(*read, lanes) / size_of(read->dtype));
    } else if (written && !global) {
        cost = rates_.of_path(written->memory, bytes_in(*written, lanes));
    }
    if (global) return add_transfers(instruction, call, *global, cost ? cost->cycles : 0);

    const Operand& local = written ? *written : *read;
    const int64_t bytes = bytes_in(local, lanes);
    if (local.memory == Memory::UB && !(written && read)) {  // A Matmul's operand or result.
        std::vector<Transfer>& transfers = recording_.program.transfers;
        add({StepKind::Transfer,
             instruction.pipe,
             call.number,
             static_cast<int32_t>(transfers.size()),
             {0, rates_.gm_latency}});
        return transfers.push_back({Transfer::kWorkspace, !written, false, {0, bytes, 1, 0}});
    }
    call.origin->is_guessed |= !cost;
    add({StepKind::Work, instruction.pipe, call.number, 0,
         cost.value_or(Cost{static_cast<float>(ceil_div(bytes, kRepeatBytes))})});
}

// One for each run of rows that lie evenly apart.
void Recorder::add_transfers(const Instruction& instruction, const Call& call,
                             const Operand& operand, float least_cycles) {
    std::vector<Transfer>& transfers = recording_.program.transfers;
    const size_t first = transfers.size();
    const int region = operand.region - &core_.launch.memory[0];
    int64_t bytes = 0;
    for_each_range(operand, instruction.lanes, [&](Range range) {
        bytes += range.size();
        if (transfers.size() > first) {
            Rows& rows = transfers.back().rows;
            if (rows.count == 1) rows.stride = range.begin - rows.offset;
            if (range.size() == rows.bytes && range.begin == rows.row(rows.count).begin) {
                ++rows.count;
                return;
            }
        }
        transfers.push_back({region,
                             operand.access != Access::Read,
                             bypasses_l2(region),
                             {range.begin, range.size(), 1, 0}});
    });
    for (size_t i = first; i < transfers.size(); ++i) {
        const float share = least_cycles * transfers[i].bytes() / std::max<int64_t>(bytes, 1);
        add({StepKind::Transfer,
             instruction.pipe,
             call.number,
             static_cast<int32_t>(i),
             {share, rates_.gm_latency}});
    }
}

void Recorder::leave_pending(Pipe pipe, const Operand& operand) {
    std::vector<Pending>& pending = pending_[index(pipe)];
    const bool writes = operand.access != Access::Read;
    for (const Pending& each : pending) {
        if (each.bytes.contains(operand.extent) && each.is_written >= writes) return;
    }
    if (pending.size() < kMostPending) return pending.push_back({operand.extent, writes});
    pending.back() = {pending.back().bytes.hull(operand.extent), true};
}

// As bisheng does, makes the scalar unit wait for a pipe that has the same bytes in hand.
void Recorder::await_pending(const Operand& operand) {
    if (!core_.launch.auto_sync) return;
    for (const Pipe pipe : {Pipe::V, Pipe::MTE2, Pipe::MTE3}) {
        const std::vector<Pending>& pending = pending_[index(pipe)];
        if (std::none_of(pending.begin(), pending.end(), [&](const Pending& each) {
                return each.bytes.overlaps(operand.extent) &&
                       (each.is_written || operand.access != Access::Read);
            })) {
            continue;
        }
        synchronized({Sync::Step::Set, pipe, kImmediateToken});
        synchronized({Sync::Step::Wait, Pipe::S, kImmediateToken});
        pending_[index(pipe)].clear();
    }
}

void Recorder::synchronized(const Sync& sync) {
    switch (sync.step) {
        case Sync::Step::Set:
            if (sync.token < kImmediateToken && sync.token / kEventIds % kPipes == index(Pipe::S))
                pending_[index(sync.pipe)].clear();  // The author has seen to it.
            return add({StepKind::Set, sync.pipe, 0, sync.token});
        case Sync::Step::Wait:
            return add({StepKind::Wait, sync.pipe, 0, sync.token});
        case Sync::Step::Drain:
            return add({StepKind::Drain, Pipe::S});
        case Sync::Step::Post:
            return add({StepKind::Post, sync.pipe, 0, sync.token});
        case Sync::Step::Receive:
            return add({StepKind::Receive, sync.pipe, sync.sender, sync.token});
        default:
            return;
    }
}

void Recorder::finished() {
    add({StepKind::Drain, Pipe::S});
    profiler_.submit(core_.index, std::move(recording_));
}

void Recorder::expect_product(int64_t m, int64_t n, int64_t k, DType dtype, bool hf32) {
    product_cycles_ = rates_.of_product(m, n, k, bits_of(dtype), hf32);
    recording_.cube.operations += 2.0 * m * n * k;
    recording_.cube.cycles += product_cycles_;
}

void Recorder::add_tile(const Instruction& instruction, const Tile& tile) {
    std::vector<Tile>& tiles = recording_.program.tiles;
    // A vector core has no pipe FIX, so there it stands for the cube core.
    add({core_.is(CoreKind::Cube) ? StepKind::Tile : StepKind::Request, Pipe::FIX,
         call_of(instruction).number, static_cast<int32_t>(tiles.size())});
    tiles.push_back(tile);
    if (tile.stores) return;
    const int64_t terms = tile.terms / (tile.sparse ? 2 : 1);
    recording_.cube.operations += 2.0 * tile.rows * tile.columns * terms;
    recording_.cube.cycles +=
        rates_.of_product(tile.rows, tile.columns, terms, tile.left.bits, tile.hf32);
}

void Recorder::set_bypass(int region, bool bypasses_l2) {
    if (bypasses_l2) {
        bypassed_.insert(region);
    } else {
        bypassed_.erase(region);
    }
}

}  // namespace asc_model::profiler
