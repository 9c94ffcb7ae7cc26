// Merges the accesses of a loop into a few strided records.
#include "checker/access_log.h"

#include <algorithm>

namespace asc_model {
namespace {

// Grows `rows` to hold `next` too, if the two together are still rows.
bool absorb(Rows& rows, const Rows& next) {
    const Range first = rows.row(0);
    const bool same_pitch =
        rows.count == next.count && (rows.count == 1 || rows.stride == next.stride);
    if (same_pitch && next.offset <= first.end && next.row(0).end >= first.begin) {
        const Range joined = first.hull(next.row(0));
        rows.offset = joined.begin;
        rows.bytes = joined.size();
        if (rows.count > 1 && rows.bytes >= rows.stride)
            rows = {rows.offset, rows.extent().size(), 1, 0};
        return true;
    }
    if (rows.count == 1 && first.contains(next.extent())) return true;
    const int64_t stride = rows.count == 1 ? next.offset - rows.offset : rows.stride;
    if (next.bytes != rows.bytes || stride <= rows.bytes ||
        (next.count > 1 && next.stride != stride))
        return false;
    const int64_t distance = next.offset - rows.offset;
    if (distance < 0 || distance % stride != 0 || distance / stride > rows.count) return false;
    rows.count = std::max(rows.count, distance / stride + next.count);
    rows.stride = stride;
    return true;
}

}  // namespace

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
