// Joins and compares strided rows.
#include "checker/cover.h"

#include <algorithm>

namespace asc_model {
namespace {

bool rows_may_overlap(const Rows& a, const Rows& b) {
    if (!a.extent().overlaps(b.extent())) return false;
    const int64_t stride = a.count > 1 ? a.stride : b.stride;
    if (stride <= 0 || (a.count == 1 && b.count == 1) || (b.count > 1 && b.stride != stride))
        return true;
    // They are columns of one matrix.
    const int64_t column = ((b.offset - a.offset) % stride + stride) % stride;
    return column < a.bytes || column + b.bytes > stride;
}

}  // namespace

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

void Cover::add(Rows rows) {
    // A part that has grown may now join another, as when a strip of tiles is complete.
    for (int i = 0; i < size_; ++i) {
        if (!absorb(parts_[i], rows)) continue;
        rows = parts_[i];
        parts_[i] = parts_[--size_];
        i = -1;
    }
    if (size_ == kCapacity) {
        Range hull = rows.extent();
        for (const Rows& part : parts_) hull = hull.hull(part.extent());
        rows = {hull.begin, hull.size(), 1, 0};
        size_ = 0;
    }
    parts_[size_++] = rows;
}

bool Cover::may_overlap(const Rows& rows) const {
    return std::any_of(parts_, parts_ + size_,
                       [&](const Rows& part) { return rows_may_overlap(part, rows); });
}

}  // namespace asc_model
