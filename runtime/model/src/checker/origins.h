// The places in a kernel that accesses come from, numbered so that a record of one stays small.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "instruction/instruction.h"

namespace asc_model {

// One operand of one call in the source.
struct Origin {
    Site site;
    const Api* api;
    const Parameter* parameter;
    const Region* region;
    Pipe pipe;
    Access access;
    AtomicOp atomic;
    // Of a scalar read that is sure to reach global memory: whether it polls a flag.
    enum class Role : uint8_t { Unknown, Plain, Wait } role = Role::Unknown;

    auto key() const {
        return std::tie(site.line, parameter, site.file, region, pipe, access, atomic);
    }
    bool operator<(const Origin& other) const { return key() < other.key(); }

    bool is_uncached() const { return region && parameter->uncached; }
    // One that stays in the cache.
    bool is_scalar_store() const {
        return region && pipe == Pipe::S && access == Access::Write && !is_uncached();
    }
};

// Whether two atomic accesses need no order. A sum and a maximum, say, give a result that depends
// on it. So does an exchange with anything, but that is how a lock is built.
constexpr bool commute(AtomicOp a, AtomicOp b) {
    return a == b || a == AtomicOp::None || b == AtomicOp::None;
}

using OriginId = uint32_t;
inline constexpr OriginId kNoOrigin = 0;

class Origins {
public:
    const Origin& operator[](OriginId id) const { return origins_[id]; }
    size_t size() const { return origins_.size(); }

    OriginId intern(const Instruction& instruction, const Operand& operand) {
        const Origin origin{instruction.site,
                            &instruction.api,
                            operand.parameter,
                            operand.region,
                            instruction.pipe,
                            operand.access,
                            operand.access == Access::Atomic ? instruction.atomic : AtomicOp::None};
        const uintptr_t hash =
            origin.site.line * 5 + reinterpret_cast<uintptr_t>(origin.parameter) / 16;
        OriginId& recent = recent_[hash % std::size(recent_)];
        if (origins_[recent].key() != origin.key()) {
            const auto [entry, added] =
                ids_.emplace(origin, static_cast<OriginId>(origins_.size()));
            if (added) origins_.push_back(origin);
            recent = entry->second;
        }
        return recent;
    }

    void set_role(OriginId id, Origin::Role role) { origins_[id].role = role; }

    std::vector<Origin> release() { return std::move(origins_); }

private:
    std::vector<Origin> origins_{Origin{}};
    std::map<Origin, OriginId> ids_;
    OriginId recent_[512] = {};
};

}  // namespace asc_model
