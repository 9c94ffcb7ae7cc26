// The scalar unit's accesses to global memory that go past its cache.
#include <mutex>

#include "instruction/instruction.h"
#include "instruction/pointer.h"
#include "instruction/scalar.h"
#include "machine/scheduler.h"
#include "simd/simd.h"

namespace asc_model::uncached {
namespace {

template <Access kAccess>
constexpr Parameter kAddress{{"the address", "the address"}, 0, kAccess, ~0u, true};

// Returns what the element held. If the access writes, `change(held)` replaces it.
template <Access kAccess, typename Change>
Scalar touch(Instruction& instruction, const void* address, DType dtype, Change change) {
    Core& core = instruction.core;
    const GlobalHandle place = global_at(instruction, address);
    const Operand& element = instruction.bind(kAddress<kAccess>, place, dtype,
                                              footprint::element({instruction, dtype}, 0));
    const Range bytes = element.footprint.rows.row(0);
    Scalar held;
    held.dtype = dtype;
    if (kAccess != Access::Read) announce_store(core, Sync::Step::StoreUncached, element);
    const std::lock_guard lock(core.scheduler.atomic_mutex());
    element.read(bytes, reinterpret_cast<std::byte*>(&held.bits));
    if constexpr (kAccess != Access::Read) {
        const Scalar changed = change(held);
        element.write(bytes, reinterpret_cast<const std::byte*>(&changed.bits));
    }
    return held;
}

Scalar combine(Instruction& instruction, AtomicOp atomic, simd::Binary op, const void* address,
               Scalar value) {
    instruction.atomic = atomic;
    return touch<Access::Atomic>(instruction, address, value.dtype, [&](Scalar held) {
        simd::apply(op, value.dtype, &held.bits, &held.bits, &value.bits, 1);
        return held;
    });
}

}  // namespace

Scalar load(Instruction& instruction, const void* address, DType dtype) {
    return touch<Access::Read>(instruction, address, dtype, nullptr);
}

void store(Instruction& instruction, const void* address, Scalar value) {
    touch<Access::Write>(instruction, address, value.dtype, [&](Scalar) { return value; });
}

Scalar add(Instruction& instruction, const void* address, Scalar value) {
    return combine(instruction, AtomicOp::Add, simd::Binary::Add, address, value);
}

Scalar max(Instruction& instruction, const void* address, Scalar value) {
    return combine(instruction, AtomicOp::Max, simd::Binary::Max, address, value);
}

Scalar min(Instruction& instruction, const void* address, Scalar value) {
    return combine(instruction, AtomicOp::Min, simd::Binary::Min, address, value);
}

Scalar exchange(Instruction& instruction, const void* address, Scalar value) {
    return touch<Access::Atomic>(instruction, address, value.dtype, [&](Scalar) { return value; });
}

Scalar compare_and_swap(Instruction& instruction, const void* address, Scalar expected,
                        Scalar value) {
    return touch<Access::Atomic>(instruction, address, value.dtype, [&](Scalar held) {
        return held.bits == expected.bits ? value : held;
    });
}

}  // namespace asc_model::uncached
