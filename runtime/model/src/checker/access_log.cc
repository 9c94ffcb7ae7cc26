// Merges the accesses of a loop into a few strided records.
#include "checker/access_log.h"

#include <algorithm>

#include "checker/cover.h"

namespace asc_model {

template <typename Round>
void AccessLog::merge(const Round& rounded, const Origins& origins) {
    std::vector<LoggedAccess*> last_of_origin(origins.size());
    size_t kept = sealed_;
    for (size_t i = sealed_; i < accesses_.size(); ++i) {
        LoggedAccess access = accesses_[i];
        if (access.time != kNever) access.time = rounded(origins[access.origin].pipe, access.time);
        LoggedAccess*& last = last_of_origin[access.origin];
        if (last && last->time == access.time && last->context == access.context &&
            absorb(last->rows, access.rows)) {
            continue;
        }
        last = &(accesses_[kept++] = access);
    }
    accesses_.resize(kept);
    written_back_ = std::min(written_back_, sealed_);
    next_merge_ = kept + std::max(kLeastBatch, kept - sealed_);
}

template void AccessLog::merge(const Rounding&, const Origins&);

void AccessLog::seal(const Timeline& timeline, const Origins& origins) {
    if (accesses_.size() > sealed_) merge(timeline.rounding(), origins);
    sealed_ = accesses_.size();
}

void AccessLog::write_back(Time time) {
    for (; written_back_ < accesses_.size(); ++written_back_) {
        if (accesses_[written_back_].time == kNever) accesses_[written_back_].time = time;
    }
}

std::vector<LoggedAccess> AccessLog::release(const Origins& origins) {
    // No other core has heard of what came after the last signal.
    merge([](Pipe, Time) { return kNever - 1; }, origins);
    accesses_.shrink_to_fit();
    return std::move(accesses_);
}

}  // namespace asc_model
