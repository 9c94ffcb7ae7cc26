// Members of LocalTensor: a tensor whose position and layout are in its TensorTrait.

template <typename Trait = T, typename Layout = typename Trait::LiteLayoutType>
ASC_MODEL_INLINE explicit LocalTensor(int64_t addr, asc_model::Site site = asc_model::Site::here())
    : LocalTensor(Trait::tPos, addr, Layout::size, site) {}

template <typename S, typename D>
ASC_MODEL_INLINE LocalTensor(int64_t addr, const Layout<S, D>& layout,
                             asc_model::Site site = asc_model::Site::here())
    : LocalTensor(T::tPos, addr, layout.GetSize(), site) {}
