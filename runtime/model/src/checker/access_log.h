// One core's accesses to global memory, kept for the check between cores.
#pragma once

#include <vector>

#include "checker/origins.h"
#include "checker/timeline.h"

namespace asc_model {

// What a pipe knew of the other cores.
struct Context {
    // It grows along every chain of signals, so sorting by it never puts an effect before its
    // cause.
    uint32_t generation = 0;
    std::shared_ptr<const Knowledge> knowledge;
};

// One access, or several of one origin that no clock can tell apart.
struct LoggedAccess {
    Rows rows;  // Counted as `Region::base` is.
    Time time;  // kNever for a scalar store that is still in the cache.
    OriginId origin;
    uint32_t context;
};

// All that the check between cores needs of one core.
struct CoreLog {
    std::vector<LoggedAccess> accesses;
    std::vector<Origin> origins;
    std::vector<Context> contexts;
};

class AccessLog {
public:
    const std::vector<LoggedAccess>& accesses() const { return accesses_; }

    void append(const LoggedAccess& access) { accesses_.push_back(access); }

    // Merges records, if enough have gathered.
    void tidy(const Timeline& timeline, const Origins& origins) {
        if (accesses_.size() >= next_merge_) merge(timeline.rounding(), origins);
    }
    // Merges the records so far for the last time, since another core is about to hear of them.
    void seal(const Timeline&, const Origins&);
    // Gives the scalar stores that were in the cache the time at which they left it.
    void write_back(Time);
    // The same for those of their bytes that lie in a range.
    void write_back(Time, Range bytes);

    std::vector<LoggedAccess> release(const Origins&);

private:
    static constexpr size_t kLeastBatch = 256;

    template <typename Round>
    void merge(const Round&, const Origins&);

    std::vector<LoggedAccess> accesses_;
    size_t sealed_ = 0;
    size_t written_back_ = 0;
    size_t next_merge_ = kLeastBatch;
};

extern template void AccessLog::merge(const Rounding&, const Origins&);

}  // namespace asc_model
