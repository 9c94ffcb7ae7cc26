// A value for every byte, kept as runs of bytes that share one.
#pragma once

#include <cstdint>
#include <iterator>
#include <map>
#include <utility>

#include "machine/hardware.h"

namespace asc_model {

template <typename Value>
class IntervalMap {
public:
    explicit IntervalMap(const Value& initial = {})
        : starts_{{INT64_MIN, initial}, {INT64_MAX, initial}} {}

    size_t size() const { return starts_.size(); }

    // Calls `visit(bytes, value)` for each run within `range`, which is not empty.
    template <typename Visit>
    void inspect(Range range, Visit&& visit) const {
        for (auto run = std::prev(starts_.upper_bound(range.begin)); run->first < range.end;
             ++run) {
            visit(Range{run->first, std::next(run)->first}.clipped(range), run->second);
        }
    }

    // The same, where `visit` may change the value.
    template <typename Visit>
    void update(Range range, Visit&& visit) {
        for (auto run = start_at(range.begin); run->first < range.end;) {
            const auto next = end_by(run, range.end);
            visit(Range{run->first, next->first}, run->second);
            run = next;
        }
    }

    // Shows each run to `visit`, and then makes the whole range one run of `value`.
    template <typename Visit>
    void replace(Range range, const Value& value, Visit&& visit) {
        const auto first = start_at(range.begin);
        for (auto run = first; run->first < range.end;) {
            const auto next = end_by(run, range.end);
            visit(Range{run->first, next->first}, std::as_const(run->second));
            if (run != first) starts_.erase(run);
            run = next;
        }
        first->second = value;
    }

    // Passes each value through `change`, and joins the neighbours that have become equal.
    template <typename Change>
    void coalesce(Change&& change) {
        auto kept = starts_.begin();
        for (auto run = std::next(kept); run->first != INT64_MAX;) {
            change(run->second);
            if (run->second == kept->second) {
                run = starts_.erase(run);
            } else {
                kept = run++;
            }
        }
    }

private:
    using Iterator = typename std::map<int64_t, Value>::iterator;

    Iterator start_at(int64_t byte) {
        const auto next = starts_.lower_bound(byte);
        return next->first == byte ? next
                                   : starts_.emplace_hint(next, byte, std::prev(next)->second);
    }

    // Cuts a run so that it ends by `byte`, and returns the one after it.
    Iterator end_by(Iterator run, int64_t byte) {
        const auto next = std::next(run);
        return next->first <= byte ? next : starts_.emplace_hint(next, byte, run->second);
    }

    std::map<int64_t, Value> starts_;  // The last one only ends the run before it.
};

}  // namespace asc_model
