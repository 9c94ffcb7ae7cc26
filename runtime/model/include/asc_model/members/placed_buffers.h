// A member of TPipe: InitBuffer with an address and a length for each buffer.

template <typename... Rest>
ASC_MODEL_INLINE bool InitBuffer(asc_model::QueueHandle& que, asc_model::Placement first,
                                 const Rest&... rest) {
    const asc_model::Placement all[] = {first, rest...};
    asc_model::place_buffers(first.site, que, all, 1 + sizeof...(Rest));
    return true;
}
