// Finds which lines of a copy miss L2, and queues its bytes behind those of other cores.
#include "profiler/memory_system.h"

#include <algorithm>
#include <utility>

namespace asc_model::profiler {
namespace {

int64_t end_of(const std::vector<Range>& regions) {
    int64_t end = 0;
    for (const Range& each : regions) end = std::max(end, each.end);
    return end;
}

}  // namespace

// An array starts a line, as an allocation on the device does, wherever the host has put it.
std::vector<Range> MemorySystem::lay_out(const Rates& rates, const GlobalMemory& memory) {
    std::vector<Range> spaces(memory.size(), Range{0, 0}), regions;
    for (int i = 0; i < memory.size(); ++i)
        spaces[memory[i].space] = spaces[memory[i].space].hull(memory[i].span());
    std::vector<int64_t> shifts;
    int64_t next = rates.l2_line;
    for (const Range& space : spaces) {
        shifts.push_back(next - space.begin);
        next += round_up(space.size(), rates.l2_line);
    }
    for (int i = 0; i < memory.size(); ++i)
        regions.push_back(memory[i].span().shifted(shifts[memory[i].space]));
    return regions;
}

MemorySystem::MemorySystem(const Rates& rates, const GlobalMemory& memory)
    : rates_(rates),
      regions_(lay_out(rates, memory)),
      storage_((end_of(regions_) / rates.l2_line + 1) * sizeof(Line)),
      lines_(reinterpret_cast<Line*>(storage_.data())),
      room_(rates.l2_capacity / rates.l2_line) {}

void MemorySystem::unlink(uint32_t line) {
    const Line& own = lines_[line];
    lines_[own.newer].older = own.older;
    lines_[own.older].newer = own.newer;
}

// Returns how many lines pass through HBM.
int64_t MemorySystem::touch(uint32_t line, bool writes) {
    Line& own = lines_[line];
    int64_t passed = 0;
    if (own.present) {
        unlink(line);
    } else {
        passed = !writes;
        if (room_ > 0) {
            --room_;
        } else {
            const uint32_t oldest = lines_[0].newer;
            passed += lines_[oldest].dirty;
            unlink(oldest);
            lines_[oldest] = {};
        }
    }
    const uint32_t newest = lines_[0].older;
    own = {0, newest, true, own.dirty || writes};
    lines_[newest].newer = lines_[0].older = line;
    return passed;
}

double MemorySystem::serve(const Transfer& transfer, double start, int cores) {
    const int shift = __builtin_ctzll(rates_.l2_line);
    int64_t lines = 0, missed = 0;
    if (transfer.region == Transfer::kWorkspace) {
        lines = ceil_div(transfer.bytes(), rates_.l2_line);
    } else {
        const Range region = regions_[transfer.region];
        for (int64_t i = 0, last = 0; i < transfer.rows.count; ++i) {
            const Range row = transfer.rows.row(i).shifted(region.begin).clipped(region);
            if (row.empty()) continue;
            for (int64_t line = row.begin >> shift; line <= (row.end - 1) >> shift; ++line) {
                if (std::exchange(last, line) == line) continue;
                ++lines;
                if (!transfer.bypasses_l2) missed += touch(line, transfer.writes);
            }
        }
    }
    const int64_t cached = transfer.bypasses_l2 ? 0 : transfer.bytes();
    const int64_t uncached = transfer.bypasses_l2 ? transfer.bytes() : missed << shift;
    (transfer.writes ? written_bytes : read_bytes) += transfer.bytes();
    l2_bytes += cached;
    hbm_bytes += uncached;
    const auto pass = [start](double& free, int64_t bytes, double rate) {
        return bytes == 0 ? start : free = std::max(free, start) + bytes / rate;
    };
    return std::max({start + (lines << shift) * cores / rates_.l2_bytes,
                     pass(l2_free_, cached, rates_.l2_bytes),
                     pass(hbm_free_, uncached, rates_.hbm_bytes)});
}

}  // namespace asc_model::profiler
