// Members of LocalTensor and GlobalTensor: `tensor(i)`.

ASC_MODEL_INLINE auto operator()(int64_t index,
                                 asc_model::Site site = asc_model::Site::here()) const {
    return asc_model::Element(*this, index, site);
}
