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

void AccessLog::write_back(Time time, Range bytes) {
    while (written_back_ < accesses_.size() && accesses_[written_back_].time != kNever)
        ++written_back_;
    std::vector<LoggedAccess> parts;
    for (size_t i = written_back_, end = accesses_.size(); i < end; ++i) {
        const LoggedAccess store = accesses_[i];
        if (store.time != kNever || !store.rows.extent().overlaps(bytes)) continue;
        Rows rows = store.rows;
        if (rows.count == 1) rows.stride = rows.bytes;
        // The rows from `first` up to `last` have bytes in the range.
        const auto rows_below = [&](int64_t address) {
            return std::clamp<int64_t>((address - rows.offset + rows.stride - 1) / rows.stride, 0,
                                       rows.count);
        };
        const int64_t first = rows_below(bytes.begin - rows.bytes + 1);
        const int64_t last = rows_below(bytes.end);
        if (first >= last) continue;

        parts.clear();
        const auto keep = [&](Range row, int64_t count, Time left_at) {
            if (row.empty() || count == 0) return;
            parts.push_back({{row.begin, row.size(), count, count > 1 ? rows.stride : 0},
                             left_at,
                             store.origin,
                             store.context});
        };
        keep(rows.row(0), first, kNever);
        for (int64_t each = first; each < last; ++each) {
            const Range row = rows.row(each);
            keep({row.begin, bytes.begin}, 1, kNever);
            keep(row.clipped(bytes), 1, time);
            keep({bytes.end, row.end}, 1, kNever);
        }
        keep(rows.row(last), rows.count - last, kNever);
        accesses_[i] = parts.front();
        accesses_.insert(accesses_.end(), parts.begin() + 1, parts.end());
    }
}

std::vector<LoggedAccess> AccessLog::release(const Origins& origins) {
    // No other core has heard of what came after the last signal.
    merge([](Pipe, Time) { return kNever - 1; }, origins);
    accesses_.shrink_to_fit();
    return std::move(accesses_);
}

}  // namespace asc_model
