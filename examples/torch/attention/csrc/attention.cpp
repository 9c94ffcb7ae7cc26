// softmax(q k^T / sqrt(width)) v, for tensors of [heads, length, width] in float16.
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <torch/library.h>

#include <cmath>

#include "launches.h"
#include "torch_npu/csrc/core/npu/NPUStream.h"

namespace {

at::Tensor attention(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value) {
    for (const at::Tensor& each : {query, key, value}) {
        TORCH_CHECK(each.dim() == 3 && each.numel() > 0 && each.dtype() == at::kHalf,
                    "give float16 tensors of [heads, length, width] that are not empty");
    }
    const int32_t heads = query.size(0), queries = query.size(1), width = query.size(2);
    const int32_t keys = key.size(1);
    TORCH_CHECK(key.sizes() == value.sizes() && key.size(0) == heads && key.size(2) == width,
                "give the key and the value one shape, with the query's heads and width");
    TORCH_CHECK(keys <= kMaxKeys, "give at most ", kMaxKeys, " keys");

    const at::Tensor q = query.contiguous(), k = key.contiguous(), v = value.contiguous();
    const at::Tensor scores = at::empty({heads, queries, keys}, q.options().dtype(at::kFloat));
    const at::Tensor weights = at::empty(scores.sizes(), q.options());
    const at::Tensor result = at::empty(q.sizes(), scores.options());
    void* const stream = c10_npu::getCurrentNPUStream().stream();
    launch_multiply_by_transposed(stream, q.data_ptr(), k.data_ptr(), scores.data_ptr(),
                                  {heads, queries, keys, width});
    launch_softmax(stream, scores.data_ptr(), weights.data_ptr(), int64_t{heads} * queries, keys,
                   1 / std::sqrt(static_cast<float>(width)));
    launch_multiply(stream, weights.data_ptr(), v.data_ptr(), result.data_ptr(),
                    {heads, queries, width, keys});
    return result.to(at::kHalf);
}

}  // namespace

TORCH_LIBRARY(attention_ops, m) { m.def("attention(Tensor q, Tensor k, Tensor v) -> Tensor"); }
TORCH_LIBRARY_IMPL(attention_ops, PrivateUse1, m) { m.impl("attention", attention); }
