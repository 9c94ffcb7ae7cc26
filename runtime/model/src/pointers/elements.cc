// `p[i]` of a Python kernel: one element of UB or GM, bounded and shown to the tools.
#include "asc_model/pointers.h"
#include "instruction/execute.h"
#include "instruction/pointer.h"
#include "pointers/vector_function.h"

namespace asc_model {
namespace {

constexpr Parameter kRead{{"the address", "the address"}, 0, Access::Read};
constexpr Parameter kWritten{{"the address", "the address"}, 0, Access::Write};

// Null if the other kind of core has the memory.
const Operand* bind(Instruction& instruction, const Parameter& parameter, const void* first,
                    int64_t index, int bytes, const void* written) {
    const VectorFunction& running = VectorFunction::of(instruction.core);
    LocalHandle in_ub;
    in_ub.memory = asc_model::index(Memory::UB);
    if (!instruction.is_for_this_core(in_ub)) return nullptr;
    if (running.kind != VectorFunction::Kind::None) instruction.pipe = Pipe::V;
    const int64_t offset = bounded_offset(bounded_offset(index) * bytes);
    const Operand& element = bind_element(instruction, parameter, first, offset, bytes);
    if (running.watch) running.watch(instruction, element, written);
    return &element;
}

void warn_of_undefined(const Instruction& instruction, Range bytes) {
    if (!instruction.should_warn(Kind::Uninitialized)) return;
    instruction.warn(Kind::Uninitialized,
                     concat("takes ", instruction.describe(*instruction.begin(), bytes),
                            " to a scalar, but those bytes hold nothing defined"),
                     "Write the element first.");
}

}  // namespace

void read_element(Site site, const void* first, int64_t index, int bytes, void* value) noexcept {
    static constexpr Api api{{"ASC_READ", "address[index]"}, Pipe::S};
    execute(api, site, [&](Instruction& instruction) {
        __builtin_memset(value, 0, bytes);
        const Operand* const element = bind(instruction, kRead, first, index, bytes, nullptr);
        if (!element) return;
        element->read({0, bytes}, static_cast<std::byte*>(value));
        instruction.take_undefined = [&](Range undefined) {
            warn_of_undefined(instruction, undefined);
        };
    });
}

void write_element(Site site, void* first, int64_t index, int bytes, const void* value) noexcept {
    static constexpr Api api{{"ASC_WRITE", "address[index] = value"}, Pipe::S};
    execute(api, site, [&](Instruction& instruction) {
        if (const Operand* const element = bind(instruction, kWritten, first, index, bytes, value))
            element->write({0, bytes}, static_cast<const std::byte*>(value));
    });
}

}  // namespace asc_model
