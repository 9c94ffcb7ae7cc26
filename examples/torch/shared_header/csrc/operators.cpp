// Registers the kernels with PyTorch. The host's compiler builds this file.
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <torch/library.h>

#include "launches.h"
#include "torch_npu/csrc/core/npu/NPUStream.h"

namespace {

template <auto launch>
at::Tensor elementwise(const at::Tensor& x) {
    TORCH_CHECK(x.dtype() == at::kFloat, "give a tensor of float32");
    const at::Tensor input = x.contiguous(), y = at::empty(x.sizes(), x.options());
    launch(c10_npu::getCurrentNPUStream().stream(), input.data_ptr(), y.data_ptr(), y.numel());
    return y;
}

}  // namespace

TORCH_LIBRARY(activations, m) {
    m.def("sigmoid(Tensor x) -> Tensor",
          torch::dispatch(c10::DispatchKey::PrivateUse1, &elementwise<launch_sigmoid>));
    m.def("square(Tensor x) -> Tensor",
          torch::dispatch(c10::DispatchKey::PrivateUse1, &elementwise<launch_square>));
}
