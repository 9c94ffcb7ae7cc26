// EXTERN_IMPL_BUFPOOL: a pool whose author places its buffers.
#pragma once

#include "asc_model/handles.h"
#include "asc_model/site.h"

namespace AscendC {
using TBufHandle = uint8_t*;  // It names a buffer, and points at nothing.
}

namespace asc_model::custom_pool {

ASC_MODEL_API AscendC::TBufHandle handle(Site, const PoolHandle&, int64_t offset) noexcept;
ASC_MODEL_API int64_t next_address(Site, const PoolHandle&) noexcept;
ASC_MODEL_API void set_next_address(Site, const PoolHandle&, int64_t) noexcept;
ASC_MODEL_API int64_t taken(Site, const PoolHandle&) noexcept;
ASC_MODEL_API void set_taken(Site, const PoolHandle&, int64_t) noexcept;
ASC_MODEL_API void reset(Site, PoolHandle&) noexcept;

ASC_MODEL_API void assign(Site, QueueHandle&, AscendC::TBufHandle first, int64_t count) noexcept;
ASC_MODEL_API void assign(Site, BufferHandle&, AscendC::TBufHandle first, int64_t count) noexcept;
ASC_MODEL_API void place(Site, AscendC::TBufHandle first, int64_t index, int64_t address,
                         int64_t bytes) noexcept;

}  // namespace asc_model::custom_pool

#define ASC_MODEL_HERE asc_model::Site site = asc_model::Site::here()

#define EXTERN_IMPL_BUFPOOL(name, position, buffers)                                    \
public:                                                                                 \
    static constexpr AscendC::TPosition poolPos = position;                             \
    static constexpr int bufIDSize = buffers;                                           \
    operator asc_model::PoolHandle&() { return asc_model_pool; }                        \
    void Init(ASC_MODEL_HERE) { Reset(site); }                                          \
    void Reset(ASC_MODEL_HERE) { asc_model::custom_pool::reset(site, asc_model_pool); } \
    AscendC::TBufHandle GetBufHandle(int64_t offset, ASC_MODEL_HERE) {                  \
        return asc_model::custom_pool::handle(site, asc_model_pool, offset);            \
    }                                                                                   \
    uint32_t GetCurAddr(ASC_MODEL_HERE) {                                               \
        return asc_model::custom_pool::next_address(site, asc_model_pool);              \
    }                                                                                   \
    void SetCurAddr(int64_t address, ASC_MODEL_HERE) {                                  \
        asc_model::custom_pool::set_next_address(site, asc_model_pool, address);        \
    }                                                                                   \
    uint8_t GetCurBufSize(ASC_MODEL_HERE) {                                             \
        return asc_model::custom_pool::taken(site, asc_model_pool);                     \
    }                                                                                   \
    void SetCurBufSize(int64_t count, ASC_MODEL_HERE) {                                 \
        asc_model::custom_pool::set_taken(site, asc_model_pool, count);                 \
    }                                                                                   \
                                                                                        \
private:                                                                                \
    asc_model::PoolHandle asc_model_pool { position, buffers }
