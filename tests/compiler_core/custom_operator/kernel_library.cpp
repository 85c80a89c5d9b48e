// The same operator's out variant for the ExecuTorch runtime.

#include <executorch/runtime/kernel/kernel_runtime_context.h>
#include <executorch/runtime/kernel/operator_registry.h>

namespace {

namespace et = executorch::runtime;

void scaledSum(et::KernelRuntimeContext& /*context*/, et::Span<et::EValue*> arguments) {
    const auto* a = arguments[0]->toTensor().const_data_ptr<float>();
    const auto* b = arguments[1]->toTensor().const_data_ptr<float>();
    const auto factor = static_cast<float>(arguments[2]->toDouble());
    const auto& out = arguments[3]->toTensor();
    for (ssize_t i = 0; i < out.numel(); ++i)
        out.mutable_data_ptr<float>()[i] = a[i] + b[i] * factor;
}

[[maybe_unused]] const et::Error registered =
    et::register_kernel(et::Kernel("lowerdeck_test::scaled_sum.out", scaledSum));

}  // namespace
