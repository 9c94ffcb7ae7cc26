// The older name of the register layer.
#pragma once

namespace AscendC {
namespace Reg {
using ReduceType = AscendC::ReduceType;
}
namespace MicroAPI = Reg;
}  // namespace AscendC
