// Sweeps the cores' accesses in address order, and replays each cluster of overlapping ones.
#include "checker/cross_core.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "checker/interval_map.h"
#include "instruction/naming.h"

namespace asc_model {
namespace {

// In the order of replay within one generation of one core: a write would erase the others.
enum class Effect : uint8_t { Write, Line, Atomic, Read };

constexpr int kAtomicOps = static_cast<int>(AtomicOp::Min) + 1;

// One row of a logged access. A scalar store has two: its own bytes, and the lines round them.
struct Run {
    Range bytes;
    const CoreLog* log;
    const LoggedAccess* access;
    int core;
    int row;
    Effect effect;

    const Origin& origin() const { return log->origins[access->origin]; }
    const Context& context() const { return log->contexts[access->context]; }

    void move_to(int next_row) {
        row = next_row;
        bytes = access->rows.row(row);
        if (effect == Effect::Line) bytes = cache_lines(*origin().region, bytes);
    }

    // Whether it is a scalar store that only the kernel's end writes back.
    bool is_cached() const { return access->time == kNever; }

    // A wait is there to see a scalar store whenever it comes, so long as it leaves the cache.
    bool waits_for(const Run& store) const {
        return origin().role == Origin::Role::Wait && store.origin().pipe == Pipe::S &&
               !store.is_cached();
    }

    bool precedes(const Run& later) const {
        const auto& knowledge = later.context().knowledge;
        return core == later.core ||
               (knowledge && access->time <= (*knowledge)[core][index(origin().pipe)]);
    }
};

class Replay {
public:
    Replay(const Launch& launch, std::vector<Finding>& findings)
        : launch_(launch), findings_(findings) {}

    void check(std::vector<Run>& cluster) {
        const auto other_core = [&](const Run& run) { return run.core != cluster.front().core; };
        const auto differs = [&](const Run& run) {
            return run.effect != cluster.front().effect ||
                   run.origin().atomic != cluster.front().origin().atomic;
        };
        if (std::none_of(cluster.begin(), cluster.end(), other_core)) return;
        if (cluster.front().effect >= Effect::Atomic &&
            std::none_of(cluster.begin(), cluster.end(), differs))
            return;

        const auto key = [](const Run& run) {
            return std::tuple(run.context().generation, run.core, run.effect, run.access->time,
                              run.access, run.row);
        };
        std::sort(cluster.begin(), cluster.end(),
                  [&](const Run& a, const Run& b) { return key(a) < key(b); });
        IntervalMap<Cell> cells;
        links_.assign(1, {});
        for (const Run& run : cluster) {
            cells.update(run.bytes, [&](Range bytes, Cell& cell) { apply(run, bytes, cell); });
        }
    }

private:
    // Cells share the tails of their lists, so that cutting a run in two costs nothing.
    struct Link {
        const Run* run = nullptr;
        size_t next = 0;
    };

    struct Cell {
        const Run* write = nullptr;
        const Run* line = nullptr;
        // The lists of what came since the write.
        size_t atomics[kAtomicOps] = {};
        size_t reads = 0;
    };

    void apply(const Run& run, Range bytes, Cell& cell) {
        const auto ordered = [&](const Run* earlier) {
            if (!earlier || earlier->precedes(run)) return true;
            if (earlier->waits_for(run) || run.waits_for(*earlier)) return true;
            report(*earlier, run, bytes);
            return false;
        };
        const auto check_list = [&](size_t link) {
            while (link != 0 && ordered(links_[link].run)) link = links_[link].next;
        };
        const auto push = [&](size_t& list) {
            links_.push_back({&run, list});
            list = links_.size() - 1;
        };
        ordered(cell.write);
        if (run.effect != Effect::Read) ordered(cell.line);
        const AtomicOp own = run.origin().atomic;
        for (int op = 0; op < kAtomicOps; ++op) {
            if (run.effect != Effect::Atomic || !commute(own, static_cast<AtomicOp>(op)))
                check_list(cell.atomics[op]);
        }
        if (run.effect == Effect::Write || run.effect == Effect::Atomic) check_list(cell.reads);
        switch (run.effect) {
            case Effect::Write:
                cell = {&run, cell.line};
                break;
            case Effect::Line:
                cell.line = &run;
                break;
            case Effect::Atomic:
                push(cell.atomics[static_cast<int>(own)]);
                break;
            case Effect::Read:
                push(cell.reads);
                break;
        }
    }

    void report(const Run& earlier, const Run& later, Range bytes) {
        const Origin& first = earlier.origin();
        const Origin& second = later.origin();
        const auto same_pair = [&](const Finding& each) {
            return each.kind == Kind::CrossCoreRace &&
                   ((each.site == second.site && each.related.site == first.site) ||
                    (each.site == first.site && each.related.site == second.site));
        };
        if (std::any_of(findings_.begin(), findings_.end(), same_pair)) return;

        const auto api = [&](const Origin& origin) {
            return launch_.spell(origin.api->name.cpp, origin.api->name.python);
        };
        const auto tensor = [&](const Origin& origin) {
            return name_argument(launch_, origin.site, *origin.api, *origin.parameter);
        };
        const std::string other = launch_.name_of_core(earlier.core);
        const std::string place = describe_bytes(tensor(second), Memory::GM, second.region,
                                                 bytes.shifted(-second.region->base()));
        Finding finding{
            Kind::CrossCoreRace,
            second.site,
            {},
            {},
            {first.site, concat(other, " ", verb_of(first.access), " ", tensor(first), " here")}};
        finding.core = later.core;
        if (earlier.effect == Effect::Line || later.effect == Effect::Line) {
            finding.message =
                concat(api(second), " shares a 64-byte cache line of ", place, " with ", api(first),
                       " on ", other,
                       ". A scalar store writes its whole line back, over the other's bytes");
            finding.cure = kCacheLineCure;
        } else {
            const bool both_write = first.access != Access::Read && second.access != Access::Read;
            const bool both_atomic =
                first.access == Access::Atomic && second.access == Access::Atomic;
            const bool cached = !both_write && (earlier.is_cached() || later.is_cached());
            finding.message =
                concat(api(second), " ", verb_of(second.access), " ", place, ", which ", api(first),
                       " on ", other, " ", verb_of(first.access),
                       cached && earlier.is_cached()
                           ? ", and the store never leaves that core's data cache"
                           : ", and nothing orders the two cores");
            const std::string barrier = launch_.spell("SyncAll()", "asc.sync_all()");
            if (cached) {
                finding.cure = concat(
                    "Call ",
                    launch_.spell("DataCacheCleanAndInvalid", "asc.data_cache_clean_and_invalid"),
                    " after the store, and have ", barrier, " between the two cores' accesses.");
            } else {
                finding.cure = concat(
                    "Give each block bytes of its own, by ",
                    launch_.spell("GetBlockIdx()", "asc.get_block_idx()"),
                    both_atomic  ? ", or let every atomic write to these bytes have one operation"
                    : both_write ? ", or make every copy to these bytes atomic"
                                 : "",
                    ", or put ", barrier,
                    " between the two. A cross-core flag orders only the pipe that sets it.");
            }
        }
        findings_.push_back(std::move(finding));
    }

    const Launch& launch_;
    std::vector<Finding>& findings_;
    std::vector<Link> links_;
};

// The first row of every access to each space that some core writes.
std::map<int, std::vector<Run>> first_rows(const std::map<int, CoreLog>& logs) {
    std::map<int, std::vector<Run>> spaces;
    for (const auto& [core, log] : logs) {
        for (const Origin& origin : log.origins) {
            if (origin.region && origin.access != Access::Read) spaces[origin.region->space];
        }
    }
    for (const auto& [core, log] : logs) {
        for (const LoggedAccess& access : log.accesses) {
            const Origin& origin = log.origins[access.origin];
            const auto space = spaces.find(origin.region->space);
            if (space == spaces.end()) continue;
            const auto add = [&, core = core, log = &log](Effect effect) {
                space->second.emplace_back(Run{{}, log, &access, core, 0, effect}).move_to(0);
            };
            add(origin.access == Access::Read     ? Effect::Read
                : origin.access == Access::Atomic ? Effect::Atomic
                                                  : Effect::Write);
            if (origin.is_scalar_store()) add(Effect::Line);
        }
    }
    return spaces;
}

}  // namespace

void find_cross_core_races(const Launch& launch, const std::map<int, CoreLog>& logs,
                           std::vector<Finding>& findings) {
    Replay replay(launch, findings);
    const auto later = [](const Run& a, const Run& b) { return a.bytes.begin > b.bytes.begin; };
    for (auto& [space, rows] : first_rows(logs)) {
        std::priority_queue pending(later, std::move(rows));
        std::vector<Run> cluster;
        while (!pending.empty()) {
            cluster.clear();
            int64_t end = pending.top().bytes.end;
            while (!pending.empty() && pending.top().bytes.begin < end) {
                Run run = cluster.emplace_back(pending.top());
                pending.pop();
                end = std::max(end, run.bytes.end);
                if (run.row + 1 == run.access->rows.count) continue;
                run.move_to(run.row + 1);
                pending.push(run);
            }
            replay.check(cluster);
        }
    }
}

}  // namespace asc_model
