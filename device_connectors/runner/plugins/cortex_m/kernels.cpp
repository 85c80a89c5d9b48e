// Registers the kernels as the library loads.

#include "device_connectors/runner/plugins/cortex_m/kernels.h"

#include <executorch/runtime/kernel/kernel_runtime_context.h>
#include <executorch/runtime/kernel/operator_registry.h>

#include <cstdlib>
#include <string_view>

namespace lowerdeck::cortex_m {

bool helium() {
    static const bool enabled = [] {
        const char* value = std::getenv("LOWERDECK_HELIUM");
        return value == nullptr || std::string_view(value) != "0";
    }();
    return enabled;
}

namespace {

namespace et = executorch::runtime;

struct Operator {
    const char* name;
    void (*run)(Call&);
    size_t inputs;            // The arguments before `out`.
    size_t legacyInputs = 0;  // In ExecuTorch 1.1, if it has fewer.
};

template <auto Kernel, Layout Order = Layout::Nchw>
void in(Call& call) {
    Kernel(call, Order);
}

constexpr auto operators = std::to_array<Operator>({
    {"cortex_m::quantize_per_tensor.out", quantize, 6},
    {"cortex_m::dequantize_per_tensor.out", dequantize, 6},
    {"cortex_m::quantized_add.out", add, 13, 11},
    {"cortex_m::quantized_mul.out", multiply, 7},
    {"cortex_m::quantized_div.out", divide, 6},
    {"cortex_m::quantized_activation.out", lookUp, 2},
    {"cortex_m::softmax.out", softmax, 7},
    {"cortex_m::minimum.out", minimum, 2},
    {"cortex_m::maximum.out", maximum, 2},
    {"cortex_m::transpose.out", transpose, 2},
    {"cortex_m::pad.out", pad, 4},
    {"cortex_m::quantized_linear.out", linear, 11},
    {"cortex_m::quantized_batch_matmul.out", batchMatmul, 8},
    {"cortex_m::quantized_conv2d.out", in<conv2d>, 13, 12},
    {"cortex_m::quantized_conv2d_nhwc.out", in<conv2d, Layout::Nhwc>, 13},
    {"cortex_m::quantized_depthwise_conv2d.out", in<depthwiseConv2d>, 14, 13},
    {"cortex_m::quantized_depthwise_conv2d_nhwc.out", in<depthwiseConv2d, Layout::Nhwc>, 14},
    {"cortex_m::quantized_transpose_conv2d.out", in<transposeConv2d>, 15},
    {"cortex_m::quantized_transpose_conv2d_nhwc.out", in<transposeConv2d, Layout::Nhwc>, 15},
    {"cortex_m::quantized_avg_pool2d.out", in<averagePool>, 9, 7},
    {"cortex_m::quantized_avg_pool2d_nhwc.out", in<averagePool, Layout::Nhwc>, 9},
    {"cortex_m::quantized_max_pool2d.out", in<maxPool>, 10},
    {"cortex_m::quantized_max_pool2d_nhwc.out", in<maxPool, Layout::Nhwc>, 10},
});

void run(const Operator& op, et::KernelRuntimeContext& context, et::Span<et::EValue*> stack) {
    try {
        // The stack ends with `out`, and then the returned value.
        const bool legacy = op.legacyInputs > 0 && stack.size() == op.legacyInputs + 2;
        require(legacy || stack.size() == op.inputs + 2, "the number of arguments is wrong");
        Call call({stack.data(), stack.size() - 1}, legacy);
        op.run(call);
    } catch (const std::exception& failure) {
        ET_LOG(Error, "%s: %s", op.name, failure.what());
        context.fail(et::Error::InvalidArgument);
    }
}

template <size_t... Index>
et::Error registerAll(std::index_sequence<Index...> /*indices*/) {
    const std::array kernels{et::Kernel(
        operators[Index].name, [](et::KernelRuntimeContext& context, et::Span<et::EValue*> stack) {
            run(operators[Index], context, stack);
        })...};
    return et::register_kernels({kernels.data(), kernels.size()});
}

[[maybe_unused]] const et::Error registered =
    registerAll(std::make_index_sequence<operators.size()>());

}  // namespace
}  // namespace lowerdeck::cortex_m
