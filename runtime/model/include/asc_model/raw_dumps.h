// `DumpTensor` for raw pointers. One into a core's own memory is an offset, as `GetPhyAddr` gives.
#pragma once

#include "asc_model/api.h"

namespace asc_model {

template <typename T>
void dump_at(AscendC::TPosition position, T* input, uint32_t desc, uint32_t count, Site site) {
    const AscendC::LocalTensor<T> tensor(position, reinterpret_cast<uintptr_t>(input), count, site);
    AscendC::DumpTensor(tensor, desc, count, site);
}

}  // namespace asc_model

template <typename T>
void asc_dump_gm(T* input, uint32_t desc, uint32_t dump_size,
                 asc_model::Site site = asc_model::Site::here()) {
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(input, site);
    AscendC::DumpTensor(tensor, desc, dump_size, site);
}

template <typename T>
void asc_dump_ubuf(T* input, uint32_t desc, uint32_t dump_size,
                   asc_model::Site site = asc_model::Site::here()) {
    asc_model::dump_at(AscendC::TPosition::VECCALC, input, desc, dump_size, site);
}

template <typename T>
void asc_dump_l1buf(T* input, uint32_t desc, uint32_t dump_size,
                    asc_model::Site site = asc_model::Site::here()) {
    asc_model::dump_at(AscendC::TPosition::A1, input, desc, dump_size, site);
}

template <typename T>
void asc_dump_cbuf(T* input, uint32_t desc, uint32_t dump_size,
                   asc_model::Site site = asc_model::Site::here()) {
    asc_model::dump_at(AscendC::TPosition::CO1, input, desc, dump_size, site);
}
