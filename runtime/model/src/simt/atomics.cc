// A thread's atomic changes of one element of GM or UB.
#include <mutex>

#include "asc_model/simt/memory.h"
#include "instruction/execute.h"
#include "instruction/pointer.h"
#include "machine/scheduler.h"
#include "pointers/vector_function.h"
#include "simd/simd.h"
#include "simt/block.h"

namespace asc_model::simt {
namespace {

constexpr Parameter kAddress{{"the address", "the address"}, 0, Access::Atomic};

// By Change.
constexpr Api kApis[] = {
    {{"asc_atomic_add", "atomic_add"}, Pipe::V},   {{"asc_atomic_sub", "atomic_sub"}, Pipe::V},
    {{"asc_atomic_exch", "atomic_exch"}, Pipe::V}, {{"asc_atomic_max", "atomic_max"}, Pipe::V},
    {{"asc_atomic_min", "atomic_min"}, Pipe::V},   {{"asc_atomic_inc", "atomic_inc"}, Pipe::V},
    {{"asc_atomic_dec", "atomic_dec"}, Pipe::V},   {{"asc_atomic_and", "atomic_and"}, Pipe::V},
    {{"asc_atomic_or", "atomic_or"}, Pipe::V},     {{"asc_atomic_xor", "atomic_xor"}, Pipe::V},
    {{"asc_atomic_cas", "atomic_cas"}, Pipe::V},
};

uint64_t changed(Change kind, uint64_t old, Scalar value, Scalar expected) {
    const auto apply = [&](simd::Binary op) {
        simd::apply(op, value.dtype, &old, &old, &value.bits, 1);
        return old;
    };
    switch (kind) {
        case Change::Add:
            return apply(simd::Binary::Add);
        case Change::Sub:
            return apply(simd::Binary::Sub);
        case Change::Max:
            return apply(simd::Binary::Max);
        case Change::Min:
            return apply(simd::Binary::Min);
        case Change::Inc:
            return old >= value.bits ? 0 : old + 1;
        case Change::Dec:
            return old == 0 || old > value.bits ? value.bits : old - 1;
        case Change::And:
            return old & value.bits;
        case Change::Or:
            return old | value.bits;
        case Change::Xor:
            return old ^ value.bits;
        case Change::Cas:
            return old == expected.bits ? value.bits : old;
        case Change::Exch:
            break;
    }
    return value.bits;
}

}  // namespace

Scalar change(Site site, Change kind, void* address, Scalar value, Scalar expected) noexcept {
    running_block(site);
    return execute(kApis[static_cast<int>(kind)], site, [&](Instruction& instruction) {
        Core& core = instruction.core;
        const Range bytes{0, size_of(value.dtype)};
        const Operand& element = bind_element(instruction, kAddress, address, 0, bytes.size());
        if (!element.region && bytes.size() == 8) {
            instruction.fail(Kind::Parameter,
                             concat("is given an element of UB that is ", value.dtype),
                             "Keep it in global memory, or use a type of 32 bits.");
        }
        if (const auto watch = VectorFunction::of(core).watch) watch(instruction, element, nullptr);
        Scalar held;
        held.dtype = value.dtype;
        const std::lock_guard lock(core.scheduler.atomic_mutex());
        element.read(bytes, reinterpret_cast<std::byte*>(&held.bits));
        const uint64_t bits = changed(kind, held.bits, value, expected);
        element.write(bytes, reinterpret_cast<const std::byte*>(&bits));
        return held;
    });
}

bool has_plain_pointers() noexcept { return !Core::current() || !Core::current()->launch.python; }

}  // namespace asc_model::simt
