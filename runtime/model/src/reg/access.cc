// Binds loads and stores, and finds those that need a barrier between them.
//
// The vector unit keeps the order of two accesses only if they use the same register.
#include "reg/access.h"

#include "checker/interval_map.h"
#include "instruction/runs.h"
#include "pointers/vector_function.h"

namespace asc_model::reg {
namespace {

// The stores of the vector function that is running.
struct Stores {
    struct Last {
        uint64_t time = 0;
        const void* holder = nullptr;
        Site site;
    };

    uint32_t function = 0;
    uint64_t time = 0;
    uint64_t before_loads = 0;  // Those up to this time are over before any later load.
    uint64_t before_stores = 0;
    IntervalMap<Last> last;

    static Stores& of(Core& core) {
        Stores& stores = core.globals.state<Stores>();
        const uint32_t serial = VectorFunction::of(core).serial;
        if (stores.function != serial) {
            stores = Stores();
            stores.function = serial;
        }
        return stores;
    }
};

void report(const Instruction& instruction, const Operand& operand, Range bytes, Site store) {
    if (!instruction.should_warn(Kind::Race, store)) return;
    const std::string later = operand.access == Access::Read ? "VEC_LOAD" : "VEC_STORE";
    instruction.warn(
        Kind::Race,
        concat(verb_of(operand.access), " ", instruction.describe(operand, bytes),
               " while a store from another register may still be writing those bytes"),
        concat("Put ",
               instruction.core.launch.spell(
                   "LocalMemBar<MemType::VEC_STORE, MemType::" + later + ">()",
                   "local_mem_bar(MemType.VEC_STORE, MemType." + later + ")"),
               " between the two."),
        {store, "the store is here"});
}

const Operand& ordered(const Instruction& instruction, const Operand& operand, const void* holder) {
    Core& core = instruction.core;
    if (!core.launch.warnings || VectorFunction::of(core).kind != VectorFunction::Kind::Simd)
        return operand;
    Stores& stores = Stores::of(core);
    const bool reads = operand.access == Access::Read;
    const auto check = [&](Range bytes, const Stores::Last& last) {
        const bool is_over = last.time <= (reads ? stores.before_loads : stores.before_stores);
        if (!is_over && last.holder != holder) report(instruction, operand, bytes, last.site);
    };
    const Stores::Last own{stores.time += !reads, holder, instruction.site};
    for_each_range(operand, instruction.lanes, [&](Range bytes) {
        reads ? stores.last.inspect(bytes, check) : stores.last.replace(bytes, own, check);
    });
    return operand;
}

const Operand& bind(Instruction& instruction, const Place& place, const LocalHandle& tensor,
                    Footprint footprint, const void* holder) {
    footprint.alignment = place.alignment;
    return ordered(
        instruction,
        instruction.bind(place.pointer.parameter, tensor, place.pointer.dtype, footprint), holder);
}

}  // namespace

LocalHandle tensor_of(const Instruction& instruction, const Place& place) {
    LocalHandle tensor = tensor_at(instruction, place.pointer.address, Memory::UB);
    tensor.address += place.offset;
    return tensor;
}

const Operand& bind_bytes(Instruction& instruction, const Place& place, const LocalHandle& tensor,
                          int64_t bytes, const void* holder) {
    return bind(instruction, place, tensor, footprint::of_rows({0, bytes, 1, 0}), holder);
}

const Operand& bind_pieces(Instruction& instruction, const Place& place, const LocalHandle& tensor,
                           const Pieces& pieces, const void* holder) {
    Range hull{0, 0};
    for (const Piece& each : pieces.list())
        hull = hull.hull({each.offset, each.offset + each.bytes});
    Footprint footprint = footprint::of_rows({hull.begin, hull.size(), 1, 0});
    if (pieces.list().size() > 1) {
        std::vector<Range>& places = instruction.place_lists.emplace_front();
        for (const Piece& each : pieces.list()) {
            if (places.empty() || places.back().end != each.offset)
                places.push_back({each.offset, each.offset});
            places.back().end += each.bytes;
        }
        footprint.places = &places;
    }
    return bind(instruction, place, tensor, footprint, holder);
}

void require_defined(const Instruction& instruction, ByteSet undefined, const char* what) {
    if (!any(undefined) || !instruction.should_warn(Kind::Uninitialized)) return;
    instruction.warn(Kind::Uninitialized,
                     concat("is steered by ", what, " that is undefined for some elements"),
                     "Give it a value first, from bytes that have been written.");
}

void barrier(Instruction& instruction, MemType earlier, MemType later) {
    const auto is_scalar = [](MemType type) {
        return type == MemType::SCALAR_STORE || type == MemType::SCALAR_LOAD ||
               type == MemType::SCALAR_ALL;
    };
    const auto is_all = [](MemType type) {
        return type == MemType::VEC_ALL || type == MemType::SCALAR_ALL;
    };
    const auto is_load = [](MemType type) {
        return type == MemType::VEC_LOAD || type == MemType::SCALAR_LOAD;
    };
    if ((is_scalar(earlier) && is_scalar(later)) || is_all(earlier) != is_all(later) ||
        (is_load(earlier) && is_load(later))) {
        instruction.fail(Kind::Parameter, concat("cannot make ", later, " wait for ", earlier),
                         "Name a store and a load, two stores, or two that end in `_ALL`. One must "
                         "be the vector unit's.");
    }
    if (is_scalar(earlier) || is_scalar(later) || is_load(earlier)) return;
    Stores& stores = Stores::of(instruction.core);
    if (later != MemType::VEC_STORE) stores.before_loads = stores.time;
    if (later != MemType::VEC_LOAD) stores.before_stores = stores.time;
}

}  // namespace asc_model::reg
