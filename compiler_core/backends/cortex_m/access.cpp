#include "compiler_core/backends/cortex_m/access.h"

namespace lowerdeck::cortex_m {
namespace {

// Where the arguments lie, in every release.
constexpr std::size_t layerStride = 3;
constexpr std::size_t layerPadding = 4;
constexpr std::size_t layerDilation = 5;
constexpr std::size_t poolKernel = 1;
constexpr std::size_t poolStride = 2;
constexpr std::size_t poolPadding = 3;

const Shape& listAt(const KernelCall& call, std::size_t index) {
    return std::get<Shape>(call.arguments[index]);
}

/// With two paddings, the result's shape implies those below and to the right.
template <std::size_t Index>
void padWindow(KernelCall& call, std::int64_t top, std::int64_t /*bottom*/) {
    call.arguments[Index] = Shape{top, listAt(call, Index)[1]};
}

void padImage(KernelCall& call, std::int64_t top, std::int64_t bottom) {
    std::get<Shape>(call.arguments[1])[1] = top;
    std::get<Shape>(call.arguments[2])[1] = bottom;
}

/// The portable kernel lists its dimensions from the innermost on.
void padPortably(KernelCall& call, std::int64_t top, std::int64_t bottom) {
    auto& sides = std::get<Shape>(call.arguments[1]);
    sides[4] = top;
    sides[5] = bottom;
}

std::optional<KernelAccess> layerAccess(const Method& method, const KernelCall& call) {
    const Shape& weights = method.slots[std::get<Operand>(call.arguments[1]).index].type.shape;
    // A stripe of one row would take CMSIS-NN's own path for those, which mishandles padding.
    if (weights[1] == 1 && weights[2] > 1) return {};
    return KernelAccess{.extent = (weights[1] - 1) * listAt(call, layerDilation)[0] + 1,
                        .stride = listAt(call, layerStride)[0],
                        .top = listAt(call, layerPadding)[0],
                        .pad = padWindow<layerPadding>};
}

}  // namespace

std::optional<KernelAccess> accessOf(const Method& method, const KernelCall& call) {
    if (call.op == "aten::constant_pad_nd.out" && listAt(call, 1).size() == 8)
        return KernelAccess{.top = listAt(call, 1)[4], .pad = padPortably};
    constexpr std::string_view prefix = "cortex_m::";
    if (!call.op.starts_with(prefix)) return {};
    const std::string_view kernel =
        std::string_view(call.op).substr(prefix.size(), call.op.find('.') - prefix.size());
    if (isAmong<std::string_view>(
            kernel, {"quantize_per_tensor", "quantized_add", "quantized_mul", "quantized_div",
                     "quantized_activation", "minimum", "maximum"}))
        return KernelAccess{.elementwise = true};
    if (kernel == "quantized_conv2d" || kernel == "quantized_depthwise_conv2d")
        return layerAccess(method, call);
    if (kernel == "pad") return KernelAccess{.top = listAt(call, 1)[1], .pad = padImage};
    // The average pool checks its result's shape against even padding.
    if (kernel != "quantized_max_pool2d" &&
        (kernel != "quantized_avg_pool2d" || listAt(call, poolPadding)[0] > 0))
        return {};
    return KernelAccess{.extent = listAt(call, poolKernel)[0],
                        .stride = listAt(call, poolStride)[0],
                        .top = listAt(call, poolPadding)[0],
                        .pad = padWindow<poolPadding>};
}

}  // namespace lowerdeck::cortex_m
