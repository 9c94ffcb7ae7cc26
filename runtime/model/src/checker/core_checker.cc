// Finds races between the pipes of a core, and undefined bytes that reach GM or a scalar.
#include "checker/core_checker.h"

#include <algorithm>
#include <utility>

#include "checker/checker.h"
#include "framework/positions.h"
#include "instruction/naming.h"
#include "instruction/runs.h"

namespace asc_model {
namespace {

bool is_read(const Operand& operand) {
    return operand.access == Access::Read || operand.access == Access::Update;
}

// Whether the instruction writes the very bytes that this operand reads.
bool is_overwritten(const Instruction& instruction, const Operand& src) {
    return std::any_of(instruction.begin(), instruction.end(), [&](const Operand& dst) {
        if (&dst == &src) return src.access == Access::Update;
        const bool solid =
            dst.footprint.by_lanes && dst.footprint.map.packed && instruction.lanes.dense;
        return dst.access != Access::Read && dst.memory == src.memory && solid &&
               dst.extent.contains(src.extent);
    });
}

}  // namespace

void CoreChecker::executed(const Instruction& instruction) {
    if (instruction.begin() == instruction.end()) return;
    const Time time = timeline_.begin(instruction.pipe);
    const auto use_of = [&](const Operand& operand) {
        return Use{instruction, operand, {time, origins_.intern(instruction, operand)}};
    };
    const auto for_each_use = [&](auto wanted, auto visit) {
        for (const Operand& operand : instruction) {
            if (!operand.extent.empty() && wanted(operand)) (this->*visit)(use_of(operand));
        }
    };
    for_each_use([](const Operand& o) { return !o.region && is_read(o); },
                 &CoreChecker::read_local);
    for_each_use([](const Operand& o) { return o.region != nullptr; }, &CoreChecker::access_global);
    // Working space may be the destination too, which then ends up defined.
    for_each_use([](const Operand& o) { return o.footprint.scratch; }, &CoreChecker::write_local);
    for_each_use(
        [](const Operand& o) {
            return !o.region && o.access != Access::Read && !o.footprint.scratch;
        },
        &CoreChecker::write_local);

    for (const Instruction::Undefined& each : instruction.undefined) {
        auto& garbage = spoiled_.emplace_back(each.operand->memory, std::vector<Garbage>()).second;
        for (int64_t i = 0; each.rows.bytes > 0 && i < each.rows.count; ++i) {
            garbage.push_back({each.rows.row(i).shifted(each.operand->address),
                               use_of(*each.operand).stamp.origin});
        }
    }
    for (const auto& [memory, garbage] : spoiled_) {
        for (const Garbage& each : garbage) {
            shadow_of(memory).histories.update(
                each.bytes, [&](Range, History& history) { history.garbage = each.cause; });
        }
    }
    spoiled_.clear();

    timeline_.end(instruction.pipe);
    for (const Operand& operand : instruction) {
        if (operand.extent.empty()) continue;
        std::optional<Shadow>& shadow =
            operand.region ? spaces_[operand.region->space].shadow : local_[index(operand.memory)];
        if (shadow) shadow->tidy(timeline_, origins_);
    }
    if (std::exchange(has_posted_, false)) log_.seal(timeline_, origins_);
    log_.tidy(timeline_, origins_);
}

Shadow& CoreChecker::shadow_of(Memory memory) {
    std::optional<Shadow>& shadow = local_[index(memory)];
    return shadow ? *shadow : shadow.emplace(History::kNeverWritten);
}

void CoreChecker::read_local(const Use& use) {
    const auto& [instruction, src, stamp] = use;
    Shadow& shadow = shadow_of(src.memory);
    // The write that follows must still see the earlier reads of this pipe.
    const bool leave_stamp = !is_overwritten(instruction, src);
    found_.clear();
    for_each_range(src, instruction.lanes, [&](Range range) {
        shadow.histories.update(range, [&](Range bytes, History& history) {
            ++shadow.steps;
            require_order(use, history.write, bytes);
            if (leave_stamp) history.reads[index(use.instruction.pipe)] = use.stamp;
            if (history.garbage != kNoOrigin) found_.push_back({bytes, history.garbage});
        });
    });
    if (found_.empty()) return;

    if (instruction.pipe == Pipe::S) return report_garbage(use, found_.front(), "a scalar");
    if (instruction.take_undefined) {
        for (const Garbage& each : found_) instruction.take_undefined(each.bytes);
        return;
    }
    const auto in_gm = [](const Operand& operand) {
        return operand.region && operand.access != Access::Read;
    };
    if (std::any_of(instruction.begin(), instruction.end(), in_gm))
        return report_garbage(use, found_.front(), "global memory");

    for (Garbage& each : found_) {
        if (each.cause == History::kNeverWritten) each.cause = stamp.origin;
    }
    std::sort(found_.begin(), found_.end(),
              [](const Garbage& a, const Garbage& b) { return a.bytes.begin < b.bytes.begin; });
    for (const Operand& dst : instruction) {
        if (dst.access == Access::Read || dst.footprint.scratch || dst.extent.empty()) continue;
        spread(instruction, src, found_, dst,
               spoiled_.emplace_back(dst.memory, std::vector<Garbage>()).second);
    }
}

void CoreChecker::write_local(const Use& use) {
    Shadow& shadow = shadow_of(use.operand.memory);
    for_each_range(use.operand, use.instruction.lanes,
                   [&](Range bytes) { touch(shadow, use, Access::Write, bytes); });
}

// The last access comes first, since the flag that cures it cures those that it has waited for.
void CoreChecker::require_after_reads(const Use& use, const History& history, Range bytes) {
    for (const Stamp& read : history.reads) {
        if (read.time == 0) continue;
        const Pipe pipe = origins_[read.origin].pipe;
        if (timeline_.precedes(pipe, read.time, use.instruction.pipe)) continue;
        for (const Stamp& other : history.reads) {
            if (other.time != 0 && &other != &read &&
                timeline_.precedes(pipe, read.time, origins_[other.origin].pipe))
                require_order(use, other, bytes);
        }
        require_order(use, read, bytes);
    }
}

void CoreChecker::touch(Shadow& shadow, const Use& use, Access access, Range range) {
    const auto check = [&](Range bytes, const History& history) {
        ++shadow.steps;
        if (access != Access::Read) require_after_reads(use, history, bytes);
        require_order(use, history.write, bytes);
        if (history.atomic.time != 0 &&
            (access != Access::Atomic ||
             !commute(use.instruction.atomic, origins_[history.atomic.origin].atomic))) {
            require_order(use, history.atomic, bytes);
        }
    };
    if (access == Access::Read || access == Access::Atomic) {
        shadow.histories.update(range, [&](Range bytes, History& history) {
            check(bytes, history);
            (access == Access::Read ? history.reads[index(use.instruction.pipe)] : history.atomic) =
                use.stamp;
        });
    } else {
        const OriginId garbage = use.operand.footprint.scratch ? use.stamp.origin : kNoOrigin;
        shadow.histories.replace(range, {use.stamp, {}, {}, garbage}, check);
    }
}

bool CoreChecker::is_ordered_for_free(const Origin& earlier, const Origin& later) const {
    const bool auto_sync = core_.launch.auto_sync && core_.kind == CoreKind::Vector;
    if (earlier.pipe == Pipe::V && later.pipe == Pipe::V)
        return auto_sync || core_.is(Generation::Ascend950);
    const auto is_unseen = [](const Origin& each) {
        return each.is_scalar_store() || each.is_uncached();
    };
    if (!auto_sync || is_unseen(earlier) || is_unseen(later)) return false;
    const auto pairs = [](Pipe scalar, Pipe other) {
        return scalar == Pipe::S &&
               (other == Pipe::V || other == Pipe::MTE2 || other == Pipe::MTE3);
    };
    return pairs(earlier.pipe, later.pipe) || pairs(later.pipe, earlier.pipe);
}

// Two accesses conflict, and the author has not ordered them. Either bisheng does, or it is a race.
// Then it is taken as cured, so that one missing flag makes one report.
void CoreChecker::settle(const Use& use, Stamp stamp, Range bytes) {
    const Origin& earlier = origins_[stamp.origin];
    const Instruction& instruction = use.instruction;
    timeline_.order(earlier.pipe, instruction.pipe);
    if (is_ordered_for_free(earlier, origins_[use.stamp.origin]) ||
        !instruction.should_warn(Kind::Race, earlier.site))
        return;

    if (use.operand.region) bytes = bytes.shifted(-use.operand.region->base());
    const std::string other = instruction.spell(earlier.api->name);
    std::string cure =
        concat("Put ", spell_ordering(core_, earlier.pipe, instruction.pipe), " between the two.");
    if (!core_.has(earlier.pipe)) {  // It stands for the cube core that serves a Matmul.
        cure = concat("Let the first call wait for the cube core, or wait between the two with ",
                      instruction.spell({"WaitIterateAll", "wait_iterate_all"}), " or its like.");
    }
    for (const Buffer& buffer : core_.pool.buffers) {
        if (buffer.state == Buffer::State::Enqueued && buffer.memory == use.operand.memory &&
            buffer.bytes.overlaps(bytes)) {
            cure = concat("The buffer is still in its queue. Take it out with ",
                          instruction.spell({"DeQue", "deque"}), " first.");
        }
    }
    instruction.warn(Kind::Race,
                     concat("on pipe ", instruction.pipe, " ", verb_of(use.operand.access), " ",
                            instruction.describe(use.operand, bytes), " while ", other, " on pipe ",
                            earlier.pipe, " may still be ",
                            earlier.access == Access::Read ? "reading" : "writing", " those bytes"),
                     std::move(cure),
                     {earlier.site, concat(other, " ", verb_of(earlier.access), " ",
                                           name_argument(core_.launch, earlier.site, *earlier.api,
                                                         *earlier.parameter),
                                           " here")});
}

void CoreChecker::report_garbage(const Use& use, Garbage garbage, const char* destination) {
    const Instruction& instruction = use.instruction;
    const Origin* const cause =
        garbage.cause == History::kNeverWritten ? nullptr : &origins_[garbage.cause];
    if (!instruction.should_warn(Kind::Uninitialized, cause ? cause->site : Site{})) return;
    Related related;
    if (cause) {
        const std::string tensor =
            name_argument(core_.launch, cause->site, *cause->api, *cause->parameter);
        related = {cause->site,
                   cause->parameter->access == Access::Read || cause->access == Access::Update
                       ? concat(instruction.spell(cause->api->name), " read unwritten bytes of ",
                                tensor, " here")
                       : concat(instruction.spell(cause->api->name), " left bytes of ", tensor,
                                " undefined here")};
    }
    instruction.warn(
        Kind::Uninitialized,
        concat("takes ", instruction.describe(use.operand, garbage.bytes), " to ", destination,
               ", but those bytes ", cause ? "come from undefined ones" : "were never written"),
        concat("Write the bytes first, as with ", instruction.spell({"Duplicate", "asc.duplicate"}),
               ", or leave them out of the count or the mask."),
        std::move(related));
}

void CoreChecker::count_flag(const Sync& sync) {
    if (counters_.count(sync.token, sync.sender) || !core_.should_warn(Kind::Sync, sync.site))
        return;
    core_.report(
        {Kind::Sync, sync.site,
         concat("flag ", sync.token, " may be set ", kMostSets + 1,
                " times before this core waits for it, but a flag counts only to ", kMostSets),
         concat("Answer with another flag, and let the sender wait for that after at most ",
                kMostSets, " sets.")});
}

void CoreChecker::hear(Pipe pipe, int sender, const Message& message) {
    Clock& clock = timeline_.clock(pipe);
    clock.hear(message.clock, sender, core_.launch.cores());
    // A signal may bring back news of this core's own pipes.
    clock.join({(*clock.others)[core_.index], nullptr});
    generation_ = std::max(generation_, message.generation + 1);
    counters_.receive(message.posts);
}

void CoreChecker::synchronized(const Sync& sync) {
    switch (sync.step) {
        case Sync::Step::Set:
            return timeline_.set(sync.pipe, sync.token);
        case Sync::Step::Wait:
            return timeline_.wait(sync.pipe, sync.token);
        case Sync::Step::Drain:
            return timeline_.drain();
        case Sync::Step::Post:
            log_.seal(timeline_, origins_);
            return checker_.send(core_.index, sync.token,
                                 {timeline_.completion(sync.pipe), generation_, counters_.post()});
        case Sync::Step::Receive:
            return hear(sync.pipe, sync.sender, checker_.message(sync.sender, sync.token));
        case Sync::Step::Store:
        case Sync::Step::StoreUncached:
            return post_flag(sync);
        case Sync::Step::Count:
            return count_flag(sync);
        case Sync::Step::WriteBack:
        case Sync::Step::WriteBackLine:
            return write_back(sync);
        case Sync::Step::Deliver:
            return shadow_of(sync.memory)
                .histories.replace(sync.line, {}, [](Range, const History&) {});
    }
}

void CoreChecker::finished() {
    if (log_.accesses().empty() || core_.launch.cores() == 1) return;
    std::vector<LoggedAccess> accesses = log_.release(origins_);
    checker_.submit(core_.index, {std::move(accesses), origins_.release(), std::move(contexts_)});
}

}  // namespace asc_model
