// Checks a high-level call's scratch space, and records it for the checker.
#include "adv/scratch.h"

#include "framework/buffers.h"

namespace asc_model::scratch {
namespace {

constexpr Name kTensor{"sharedTmpBuffer", "temp_buffer"};
constexpr Parameter kHidden{
    {"its hidden scratch", "its hidden scratch"}, Parameter::kNoArgument, Access::Write};
// By position. The checker keeps their addresses.
constexpr Parameter kReused[] = {{{"src", "src"}, 1, Access::Write},
                                 {{"src1", "src1"}, 2, Access::Write}};

void give_up_sources(Instruction& instruction) {
    for (const Operand *src = instruction.begin(), *end = instruction.end(); src != end; ++src) {
        for (const Parameter& reused : kReused) {
            if (src->access != Access::Read || src->parameter->position != reused.position)
                continue;
            LocalHandle bytes;
            bytes.memory = index(src->memory);
            bytes.address = src->address;
            bytes.end = src->extent.end;
            Footprint footprint = src->footprint;
            footprint.scratch = true;
            instruction.bind(reused, bytes, src->dtype, footprint);
        }
    }
}

void occupy(Instruction& instruction, const Parameter& parameter, const LocalHandle& tensor) {
    const Operand& space =
        instruction.bind(parameter, tensor, DType::UInt8,
                         footprint::scratch({instruction, DType::UInt8}, tensor.size));
    for (const Operand& other : instruction) {
        if (&other == &space || other.memory != space.memory ||
            !other.extent.overlaps(space.extent))
            continue;
        if (!instruction.should_warn(Kind::Parameter)) return;
        return instruction.warn(
            Kind::Parameter,
            concat("may overwrite ", instruction.describe(other, other.extent), ", which lies in ",
                   instruction.describe(space, space.extent)),
            concat("Give the call a ", instruction.spell(kTensor),
                   " that is apart from its operands."));
    }
}

}  // namespace

Of of(const Instruction& instruction, DType dtype) {
    return {instruction.core.chip.architecture->npu_arch, instruction.lanes.count, size_of(dtype)};
}

void take(Instruction& instruction, const Need& need, const Parameter& parameter,
          const LocalHandle& tensor) {
    if (tensor.size < need.least) {
        instruction.fail(Kind::Capacity,
                         concat("needs ", need.least, " bytes of scratch space, but ",
                                instruction.name_of(parameter), " has ", tensor.size),
                         "Make the tensor larger.");
    }
    if (need.least > 0) occupy(instruction, parameter, tensor);
    if (need.reuses_sources) give_up_sources(instruction);
}

void take_hidden(Instruction& instruction, const Need& need) {
    if (need.least > 0) {
        LocalHandle tensor = stack_buffer(instruction);
        tensor.size = std::min(tensor.size, need.limit);
        if (tensor.size < need.least) {
            instruction.fail(
                Kind::Capacity,
                concat("needs ", need.least, " bytes of UB as scratch space, but only ",
                       tensor.size, " are left:", tabulate_buffers(instruction.core, Memory::UB)),
                "Use smaller tiles or fewer buffers.");
        }
        occupy(instruction, kHidden, tensor);
    }
    if (need.reuses_sources) give_up_sources(instruction);
}

}  // namespace asc_model::scratch
