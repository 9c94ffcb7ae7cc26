// Members of TQueBind and TBuf: how a custom pool gives them their buffers.

ASC_MODEL_INLINE void InitStartBufHandle(TBufHandle start, int64_t num, int64_t /*len*/,
                                         asc_model::Site site = asc_model::Site::here()) {
    asc_model::custom_pool::assign(site, *this, start, num);
}

template <typename Pool>
ASC_MODEL_INLINE void InitBufHandle(Pool*, int64_t index, TBufHandle start, int64_t address,
                                    int64_t len, asc_model::Site site = asc_model::Site::here()) {
    asc_model::custom_pool::place(site, start, index, address, len);
}
