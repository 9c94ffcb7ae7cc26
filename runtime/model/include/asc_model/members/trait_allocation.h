// Members of LocalMemAllocator: the next tensor, whose position and layout are in its TensorTrait.

template <typename Trait, typename Layout = typename Trait::LiteLayoutType>
ASC_MODEL_INLINE LocalTensor<Trait> Alloc(asc_model::Site site = asc_model::Site::here()) {
    return Alloc<Trait::tPos, Trait>(Layout::size, site);
}

template <typename Trait, typename S, typename D>
ASC_MODEL_INLINE LocalTensor<Trait> Alloc(const Layout<S, D>& layout,
                                          asc_model::Site site = asc_model::Site::here()) {
    return Alloc<Trait::tPos, Trait>(layout.GetSize(), site);
}
