// A custom operator for LibTorch, which import and calibration run: a + b * factor.

#include <ATen/core/Tensor.h>
#include <torch/library.h>

namespace {

at::Tensor scaledSum(const at::Tensor& a, const at::Tensor& b, double factor) {
    return a.add(b, factor);
}

}  // namespace

TORCH_LIBRARY(lowerdeck_test, library) {
    library.def("scaled_sum(Tensor a, Tensor b, float factor) -> Tensor");
    library.impl("scaled_sum", c10::DispatchKey::CPU, scaledSum);
}
