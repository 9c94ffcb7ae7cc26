// A core's accesses to global memory: checked against its own, and logged for the other cores.
#include "checker/core_checker.h"
#include "checker/cross_core.h"
#include "framework/cures.h"
#include "instruction/runs.h"

namespace asc_model {

void CoreChecker::access_global(const Use& use) {
    const Operand& operand = use.operand;
    const Region& region = *operand.region;
    const Range extent = operand.extent.shifted(region.base()).clipped(region.span());
    if (extent.empty()) return;
    const bool reads = operand.access == Access::Read;
    const bool scalar_store = origins_[use.stamp.origin].is_scalar_store();

    has_invalidated_ &= !scalar_store;
    if (use.instruction.pipe == Pipe::S) poll_flag(use, extent.begin);

    // Rows with gaps make one record, unless some of them stray.
    Rows rows = operand.footprint.rows;
    const bool at_once = operand.data && rows.count > 1 && rows.stride > rows.bytes;
    rows = at_once ? Rows{extent.begin, rows.bytes, rows.count, rows.stride}
                   : Rows{extent.begin, extent.size(), 1, 0};

    Space& space = spaces_[region.space];
    if (!space.shadow) {
        if (scalar_store || space.written.may_overlap(rows) ||
            (!reads && space.read.may_overlap(rows))) {
            make_shadow(region.space);
        }
        (reads ? space.read : space.written).add(rows);
    }

    LoggedAccess access{rows, scalar_store ? kNever : use.stamp.time, use.stamp.origin,
                        context_of(use.instruction.pipe)};
    if (at_once) {
        log_.append(access);
        if (!space.shadow) return;
    }
    for_each_range(operand, use.instruction.lanes, [&](Range range) {
        const Range bytes = range.shifted(region.base()).clipped(region.span());
        if (bytes.empty()) return;
        if (!at_once) {
            access.rows = {bytes.begin, bytes.size(), 1, 0};
            log_.append(access);
        }
        if (!space.shadow) return;
        touch(*space.shadow, use, operand.access, bytes);
        if (scalar_store || (!reads && space.dirty_lines)) {
            check_cache(space, use, bytes);
        } else if (space.dirty_lines && use.instruction.pipe == Pipe::MTE2) {
            check_written_back(space, use, bytes);
        }
    });
}

// Nothing in the log conflicts so far, so the order of its records does not matter.
void CoreChecker::make_shadow(int space) {
    Shadow& shadow = spaces_[space].shadow.emplace(kNoOrigin);
    for (const LoggedAccess& access : log_.accesses()) {
        const Origin& origin = origins_[access.origin];
        if (origin.region->space != space) continue;
        for (int64_t i = 0; i < access.rows.count; ++i) {
            shadow.histories.update(access.rows.row(i), [&](Range, History& history) {
                Stamp& stamp = origin.access == Access::Read     ? history.reads[index(origin.pipe)]
                               : origin.access == Access::Atomic ? history.atomic
                                                                 : history.write;
                if (access.time > stamp.time) stamp = {access.time, access.origin};
            });
        }
    }
}

// A scalar store loads its whole line, and writes all of it back later, over whatever a copy has
// put there since.
void CoreChecker::check_cache(Space& space, const Use& use, Range bytes) {
    const Instruction& instruction = use.instruction;
    const Region& region = *use.operand.region;
    const auto report = [&](Range shared, OriginId other, const char* role) {
        const Site site = origins_[other].site;
        if (!instruction.should_warn(Kind::CrossCoreRace, site)) return;
        instruction.warn(
            Kind::CrossCoreRace,
            concat(
                "writes ", instruction.describe(use.operand, shared.shifted(-region.base())),
                ", where a scalar store and a copy share a 64-byte cache line. The line is written "
                "back over the copy's bytes"),
            kCacheLineCure, {site, role});
    };
    if (instruction.pipe != Pipe::S) {
        space.dirty_lines->inspect(bytes, [&](Range shared, OriginId store) {
            if (store != kNoOrigin) report(shared, store, "the scalar store is here");
        });
        return;
    }
    const Range line = cache_lines(region, bytes);
    space.shadow->histories.inspect(line, [&](Range, const History& history) {
        for (const Stamp& copy : {history.write, history.atomic}) {
            if (!timeline_.precedes(origins_[copy.origin].pipe, copy.time, Pipe::S))
                report(bytes, copy.origin, "the copy is here");
        }
    });
    if (!space.dirty_lines) space.dirty_lines.emplace(kNoOrigin);
    space.dirty_lines->replace(line, use.stamp.origin, [](Range, OriginId) {});
    if (space.shadow->steps >= space.shadow->step_budget)
        space.dirty_lines->coalesce([](OriginId) {});
}

// A copy reads past the data cache, so no flag shows it a store that is still in it.
void CoreChecker::check_written_back(Space& space, const Use& use, Range bytes) {
    const Instruction& instruction = use.instruction;
    space.dirty_lines->inspect(bytes, [&](Range dirty, OriginId store) {
        if (store == kNoOrigin) return;
        const Site site = origins_[store].site;
        space.shadow->histories.inspect(dirty, [&](Range stored, const History& history) {
            if (history.write.origin != store) return;
            if (!instruction.should_warn(Kind::CrossCoreRace, site)) return;
            const Range own = stored.shifted(-use.operand.region->base());
            instruction.warn(Kind::CrossCoreRace,
                             concat("reads ", instruction.describe(use.operand, own),
                                    ", whose scalar store may still be in the data cache"),
                             concat("Call ", spell(core_, cures::kWriteBack), " after the store."),
                             {site, "the scalar store is here"});
        });
    });
}

void CoreChecker::write_back(const Sync& sync) {
    const Time time = timeline_.begin(Pipe::S);
    timeline_.end(Pipe::S);
    timeline_.order(Pipe::S, Pipe::S);
    has_invalidated_ = true;
    stores_since_write_back_ = 0;
    if (sync.step == Sync::Step::WriteBack) {
        log_.write_back(time);
        for (auto& [id, space] : spaces_) space.dirty_lines.reset();
        return;
    }
    log_.write_back(time, {sync.first_byte, sync.line.end});
    for (auto& [id, space] : spaces_) {
        if (!space.dirty_lines) continue;
        bool dirty = false;
        space.dirty_lines->inspect(sync.line,
                                   [&](Range, OriginId store) { dirty |= store != kNoOrigin; });
        if (dirty) space.dirty_lines->replace(sync.line, kNoOrigin, [](Range, OriginId) {});
    }
}

uint32_t CoreChecker::context_of(Pipe pipe) {
    uint32_t& id = context_of_pipe_[index(pipe)];
    const std::shared_ptr<Knowledge>& knowledge = timeline_.clock(pipe).others;
    if (contexts_[id].generation != generation_ || contexts_[id].knowledge != knowledge) {
        id = static_cast<uint32_t>(contexts_.size());
        contexts_.push_back({generation_, knowledge});
    }
    return id;
}

}  // namespace asc_model
