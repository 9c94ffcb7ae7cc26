// Gathers buffers and written bytes into areas. Names are read from the source only at the end.
#include "profiler/memory_map.h"

#include <algorithm>

namespace asc_model::profiler {

void MemoryMap::add_buffers(const Core& core) {
    for (const Buffer& buffer : core.pool.buffers) {
        if (buffer.bytes.empty() || buffer.memory == Memory::GM) continue;
        Entry& entry = entries_[index(buffer.memory)][buffer.bytes.begin];
        if (entry.end < buffer.bytes.end)
            entry = {buffer.bytes.end, buffer.made_at, "InitBuffer", 0, "a buffer"};
    }
}

void MemoryMap::add_written(const Instruction& instruction, const Operand& operand) {
    const Range bytes = operand.extent;
    std::map<int64_t, Entry>& entries = entries_[index(operand.memory)];
    const auto after = entries.upper_bound(bytes.begin);
    if (after != entries.begin()) {
        Entry& before = std::prev(after)->second;
        const bool goes_on = before.end == bytes.begin && before.site == instruction.site;
        if (before.end > bytes.begin || goes_on) {
            before.end = std::max(before.end, bytes.end);
            return;
        }
    }
    const Parameter& parameter = *operand.parameter;
    entries.insert(after, {bytes.begin,
                           {bytes.end, instruction.site, instruction.api.name.cpp,
                            parameter.position, parameter.name.python}});
}

void MemoryMap::reserve(Memory memory, const char* name, int64_t bytes, Site site) {
    Area& area = reserved_[index(memory)][name];
    if (bytes > area.bytes.size()) area = {name, {0, bytes}, site};
}

std::vector<Area> MemoryMap::areas(Memory memory, const Launch& launch) const {
    std::vector<Area> areas;
    int64_t end = 0;
    for (const auto& [begin, entry] : entries_[index(memory)]) {
        if (entry.end <= end) continue;
        const std::string name =
            entry.position == Parameter::kNoArgument
                ? ""
                : launch.source.argument(entry.site, entry.callee, entry.position);
        areas.push_back({name.empty() ? entry.otherwise : name, {begin, entry.end}, entry.site});
        end = entry.end;
    }
    for (const auto& [name, area] : reserved_[index(memory)]) {
        if (area.bytes.empty()) continue;
        areas.push_back({name, area.bytes.shifted(end), area.site});
        end += area.bytes.size();
    }
    return areas;
}

int64_t MemoryMap::peak(Memory memory) const {
    int64_t bytes = 0, end = 0;
    for (const auto& [begin, entry] : entries_[index(memory)]) {
        bytes += std::max<int64_t>(entry.end - std::max(begin, end), 0);
        end = std::max(end, entry.end);
    }
    for (const auto& [name, area] : reserved_[index(memory)]) bytes += area.bytes.size();
    return bytes;
}

}  // namespace asc_model::profiler
