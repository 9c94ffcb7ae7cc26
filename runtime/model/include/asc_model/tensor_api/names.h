// What calls of the tensor layer name beside its functions, so that each is refused by its own
// name.
#pragma once

namespace AscendC::Te {

template <typename T>
struct LayoutTraitDefault {};

}  // namespace AscendC::Te
