// A product waits until a fractal's flag is clear, and the Fixpipe until it is set. With a
// unitFlag of 3 the instruction then flips the flag, and with 2 it leaves it.
#include "cube/unit_flags.h"

#include "cube/unit.h"

namespace asc_model::cube {
namespace {

constexpr Name kUnitFlag{"unitFlag", "unit_flag"};
constexpr int64_t kFlaggedBytes = 1024;
constexpr int64_t kFlips = 3;

bool uses_flags(const Instruction& instruction, int64_t mode) {
    if (mode == 1) {
        instruction.fail(Kind::Parameter, concat("is given 1 for ", instruction.spell(kUnitFlag)),
                         "Give 0 to use no unit flags, 2 to wait for them, or 3 to flip them too.");
    }
    return mode != 0;
}

UnitFlags flags_of(Range bytes) {
    const int64_t first = bytes.begin / kFlaggedBytes, end = ceil_div(bytes.end, kFlaggedBytes);
    return bytes.empty() ? UnitFlags{}
                         : ~UnitFlags{} >> (UnitFlags{}.size() - end + first) << first;
}

}  // namespace

void await_free_fractals(Instruction& instruction, const Operand& result, int64_t mode) {
    Registers& registers = registers_of(instruction);
    const UnitFlags own = flags_of(result.extent);
    if (uses_flags(instruction, mode)) {
        if ((registers.handed_over & own).any()) {
            instruction.fail(
                Kind::Sync,
                concat("waits for the unit flags of ", instruction.describe(result, result.extent),
                       ", which an earlier result still holds. The core would hang"),
                concat("Move all of that result out with a ", instruction.spell(kUnitFlag),
                       " of 3 first. Of the products that add up to one result, give 3 only to "
                       "the last, and 2 to the others."),
                {registers.handed_over_at, "a result was handed over here"});
        }
        if ((registers.handed_back & own).any()) instruction.core.order(Pipe::FIX, Pipe::M);
    }
    registers.handed_back &= ~own;
    if (mode != kFlips) return;
    registers.handed_over |= own;
    registers.handed_over_at = instruction.site;
}

void await_ready_fractals(Instruction& instruction, const Operand& result,
                          const std::vector<Range>& bytes, int64_t mode) {
    if (!uses_flags(instruction, mode)) return;
    Registers& registers = registers_of(instruction);
    UnitFlags own;
    for (const Range range : bytes) own |= flags_of(range.shifted(result.address));
    if ((own & ~registers.handed_over).any()) {
        instruction.fail(
            Kind::Sync,
            concat("waits for the unit flags of ", instruction.describe(result, result.extent),
                   ", which no product has set. The core would hang"),
            concat("Give the last product into those bytes a ", instruction.spell(kUnitFlag),
                   " of 3. To move a fractal out twice, give 2 the first time."));
    }
    instruction.core.order(Pipe::M, Pipe::FIX);
    if (mode != kFlips) return;
    registers.handed_over &= ~own;
    registers.handed_back |= own;
}

}  // namespace asc_model::cube
