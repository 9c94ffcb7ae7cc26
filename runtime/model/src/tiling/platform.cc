// The facts of a chip, as the host's tiling code asks for them.
#include <atomic>

#include "asc_model/host_api.h"
#include "machine/chip.h"
#include "tiling/program_chip.h"
#include "tiling/refusal.h"

namespace platform_ascendc {
namespace {

using namespace asc_model;

constexpr int64_t kKibibyte = 1024;

uint32_t group_workspace(const PlatformAscendC& platform, const char* function) {
    if (platform.GetSocVersion() == SocVersion::ASCEND910B) return kKibibyte * kKibibyte;
    return host::refuse(function, "only A2 and A3 have this workspace.");
}

}  // namespace

PlatformAscendC::PlatformAscendC(fe::PlatFormInfos* platformInfo) {
    if (platformInfo) state_.chip = platformInfo->chip;
}

uint32_t PlatformAscendC::GetCoreNum() const { return GetCoreNumAiv(); }
uint32_t PlatformAscendC::GetCoreNumAic() const { return state_.chip->cube_cores; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return state_.chip->vector_cores; }
uint32_t PlatformAscendC::GetCoreNumVector() const { return 0; }

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t slices, uint32_t cubes,
                                            uint32_t vectors) const {
    if (cubes == 0 || vectors < cubes) return slices;
    const int64_t blocks = ceil_div(slices, vectors / cubes);
    if (vectors / cubes != 2 || blocks <= cubes) return static_cast<uint32_t>(blocks);
    host::refuse(__func__, slices, " slices need ", blocks, " cube cores, and there are ", cubes,
                 ". Cut the work into fewer slices.");
    return 0;
}

uint32_t PlatformAscendC::CalcTschBlockDim(uint32_t slices, uint32_t cubes,
                                           uint32_t vectors) const {
    return CalcTschNumBlocks(slices, cubes, vectors);
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
    return static_cast<uint32_t>(state_.chip->architecture->system_workspace);
}

uint32_t PlatformAscendC::GetResCubeGroupWorkSpaceSize() const {
    return group_workspace(*this, __func__);
}
uint32_t PlatformAscendC::GetResGroupBarrierWorkSpaceSize() const {
    return group_workspace(*this, __func__);
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& type, uint64_t& size) const {
    constexpr Memory kMemories[] = {Memory::L0A, Memory::L0B, Memory::L0C, Memory::L1, Memory::GM,
                                    Memory::UB,  Memory::GM,  Memory::FB,  Memory::BT};
    const auto number = static_cast<size_t>(type);
    const Memory memory = number < std::size(kMemories) ? kMemories[number] : Memory::GM;
    if (memory == Memory::GM) {
        size = 0;
        host::refuse(__func__, "only the sizes of a core's own memories are known.");
        return;
    }
    size = capacity_of(*state_.chip, memory);
    if (memory != Memory::UB) return;
    // On A2 the last 256 bytes carry the messages of a matmul.
    size -= state_.reserved_ub + (GetCurNpuArch() == NpuArch::DAV_2201 ? 256 : 0);
}

void PlatformAscendC::ReserveLocalMemory(ReservedSize size) {
    state_.reserved_ub = 8 * kKibibyte << static_cast<int>(size);
}

SocVersion PlatformAscendC::GetSocVersion() const {
    if (GetCurNpuArch() == NpuArch::DAV_2002) return SocVersion::ASCEND310P;
    return GetCurNpuArch() == NpuArch::DAV_2201 ? SocVersion::ASCEND910B : SocVersion::ASCEND950;
}

NpuArch PlatformAscendC::GetCurNpuArch() const {
    return static_cast<NpuArch>(state_.chip->architecture->npu_arch);
}

uint32_t PlatformAscendC::GetVecRegLen() const {
    return GetCurNpuArch() == NpuArch::DAV_3510 ? kRepeatBytes : 0;
}

PlatformAscendC* PlatformAscendCManager::GetInstance() { return GetInstance(nullptr); }

// CANN keeps the chip of the first call. The model can be any, so each has an instance, and a call
// that names none gets the one that was named last, or else the program's.
PlatformAscendC* PlatformAscendCManager::GetInstance(const char* name) {
    static auto& instances = *[] {
        auto* all = new std::vector<PlatformAscendC>;
        for (const Chip& chip : kChips) {
            fe::PlatFormInfos info{&chip};
            all->emplace_back(&info);
        }
        return all;
    }();
    static std::atomic<const Chip*> last{nullptr};
    if (!name) return &instances[(last ? last : program_chip).load() - kChips];
    if (const Chip* chip = find_chip(name)) return &instances[(last = chip) - kChips];
    host::refuse(__func__, "there is no chip '", name, "'. Name one such as ", kDefaultChip.name,
                 ".");
    return nullptr;
}

}  // namespace platform_ascendc
