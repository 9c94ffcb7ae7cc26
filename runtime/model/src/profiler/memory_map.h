// Which bytes of its local memories a core has used, and under what names.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "instruction/instruction.h"
#include "machine/core.h"

namespace asc_model::profiler {

struct Area {
    std::string name;
    Range bytes;
    Site site;
};

class MemoryMap {
public:
    // Takes in the buffers of the core's TPipe.
    void add_buffers(const Core&);
    // Takes in what an instruction writes, unless it lies in a known area.
    void add_written(const Instruction&, const Operand&);
    // For what a Matmul keeps. It goes after all the rest.
    void reserve(Memory, const char* name, int64_t bytes, Site);

    // In the order of their addresses. Those that were in use at different times may overlap.
    std::vector<Area> areas(Memory, const Launch&) const;
    // The bytes in any area.
    int64_t peak(Memory) const;

private:
    // An area, and the argument of the call that it is named after.
    struct Entry {
        int64_t end;
        Site site;
        const char* callee;
        int position;
        const char* otherwise;
    };

    std::map<int64_t, Entry> entries_[kLocalMemories];  // By their first bytes.
    std::map<std::string, Area> reserved_[kLocalMemories];
};

}  // namespace asc_model::profiler
