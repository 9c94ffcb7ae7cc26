// The SPM buffer: space that UB spills to, with copies that order themselves.
#include "framework/buffers.h"
#include "framework/shape.h"
#include "instruction/scalar.h"

namespace asc_model::spill {
namespace {

using AscendC::DataCopyParams;

const SpillSpace& space_of(const Instruction& instruction) {
    const SpillSpace& space = instruction.core.pool.spill;
    if (space.bytes == kNone) {
        instruction.fail(
            Kind::Parameter, "finds no SPM buffer",
            concat("Call ", instruction.spell({"InitSpmBuffer", "init_spm_buffer"}), " first."));
    }
    return space;
}

bool is_in_l1(const SpillSpace& space) { return space.local.memory != kNone; }

DataCopyParams one_burst(Instruction& instruction, const Tensor& tensor, int64_t count) {
    const ShapeHandle* const info = tensor.handle.shape;
    if (count == 0 && info) count = std::min<uint64_t>(shape::size(instruction, *info), INT32_MAX);
    const int64_t bytes = bytes_of(tensor.dtype, count);
    if (bytes % kBlockBytes != 0 && instruction.should_warn(Kind::Misaligned)) {
        instruction.warn(
            Kind::Misaligned,
            concat("is given ", bytes, " bytes. It moves whole blocks of 32, so the last ",
                   bytes % kBlockBytes, " are lost"),
            "Round the count up to whole blocks.");
    }
    DataCopyParams bursts;
    bursts.blockLen = bytes / kBlockBytes;
    return bursts;
}

// The copy has a record of its own, since flags come both before and after it.
void transfer(const Instruction& call, Pipe pipe, const Tensor& tensor,
              const DataCopyParams& bursts, int64_t offset) {
    static constexpr Parameter kWritten{
        {"the SPM buffer", "the SPM buffer"}, Parameter::kNoArgument, Access::Write};
    static constexpr Parameter kRead{kWritten.name, Parameter::kNoArgument, Access::Read};
    const bool spills = tensor.parameter.access == Access::Read;
    Instruction copy(call.core, call.api, call.site);
    copy.pipe = pipe;
    const auto rows = [&](bool is_source) {
        return footprint::blocks({copy, tensor.dtype}, bursts.blockCount, bursts.blockLen,
                                 is_source ? bursts.srcStride : bursts.dstStride);
    };
    SpillSpace space = space_of(call);
    const int64_t skipped = bytes_of(tensor.dtype, offset);
    const int64_t needed = skipped + rows(!spills).rows.extent().end;
    if (needed > space.bytes && copy.should_warn(Kind::OutOfBounds)) {
        copy.warn(Kind::OutOfBounds,
                  concat("needs ", needed, " bytes of the SPM buffer, which has ", space.bytes),
                  "Lower the offset or the count, or make the SPM buffer larger.");
    }
    space.global.address += skipped;
    space.local.address += skipped;
    const Parameter& role = spills ? kWritten : kRead;
    const Operand& near = copy.bind(tensor, rows(spills));
    const Operand& far = is_in_l1(space)
                             ? copy.bind(role, space.local, tensor.dtype, rows(!spills))
                             : copy.bind(role, space.global, tensor.dtype, rows(!spills));
    for (int64_t i = 0; i < bursts.blockCount; ++i) {
        std::byte* const row = near.data + near.footprint.rows.row(i).begin;
        if (spills) {
            far.write(far.footprint.rows.row(i), row);
        } else {
            far.read(far.footprint.rows.row(i), row);
        }
    }
    call.core.notify(copy);
}

Pipe loader_of(const SpillSpace& space) { return is_in_l1(space) ? Pipe::MTE1 : Pipe::MTE2; }

}  // namespace

void init(Instruction& instruction, PipeHandle&, const GlobalHandle& workspace, int64_t bytes) {
    instruction.core.pool.spill = {workspace, {}, bytes};
}

void init(Instruction& instruction, PipeHandle&, int64_t bytes) {
    const Range taken = take_bytes(instruction, Memory::L1, round_up(bytes, kBlockBytes));
    LocalHandle tensor{taken.begin, taken.begin, taken.end, taken.size()};
    tensor.memory = static_cast<int8_t>(Memory::L1);
    instruction.core.pool.spill = {{}, tensor, bytes};
}

void write(Instruction& instruction, PipeHandle&, const Tensor& tensor,
           const DataCopyParams& bursts, int64_t offset) {
    Core& core = instruction.core;
    core.order(Pipe::V, Pipe::MTE3);
    core.order(Pipe::MTE2, Pipe::MTE3);
    transfer(instruction, Pipe::MTE3, tensor, bursts, offset);
    core.order(Pipe::MTE3, loader_of(space_of(instruction)));
    core.order(Pipe::MTE3, Pipe::V);
}

void read(Instruction& instruction, PipeHandle&, const Tensor& tensor, const DataCopyParams& bursts,
          int64_t offset) {
    Core& core = instruction.core;
    const Pipe loader = loader_of(space_of(instruction));
    core.order(Pipe::V, loader);
    transfer(instruction, loader, tensor, bursts, offset);
    core.order(loader, Pipe::V);
    core.order(loader, Pipe::MTE3);
}

void write(Instruction& instruction, PipeHandle& self, const Tensor& tensor, int64_t count,
           int64_t offset) {
    write(instruction, self, tensor, one_burst(instruction, tensor, count), offset);
}

void read(Instruction& instruction, PipeHandle& self, const Tensor& tensor, int64_t count,
          int64_t offset) {
    read(instruction, self, tensor, one_burst(instruction, tensor, count), offset);
}

}  // namespace asc_model::spill
