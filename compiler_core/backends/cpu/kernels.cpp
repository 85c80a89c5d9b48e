#include "compiler_core/backends/cpu/kernels.h"

#include <algorithm>
#include <array>
#include <functional>

#include "compiler_core/backends/targets.h"
#include "compiler_core/execute/operators.h"

namespace lowerdeck {
namespace {

constexpr std::array portableKernels = std::to_array<std::string_view>({
#include <kernels/portable.inc>
});

constexpr std::array newKernels = std::to_array<std::string_view>({
    "aten::_fft_r2c.out",
    "aten::_upsample_bicubic2d_aa.out",
    "aten::bucketize.Scalar_out",
    "aten::bucketize.Tensor_out",
    "aten::cummin.out",
});

bool isTensorOption(const Parameter& parameter) {
    return parameter.name == "dtype" || parameter.name == "layout" || parameter.name == "device" ||
           parameter.name == "pin_memory";
}

/// Whether `out` takes the same arguments, less those that its out tensors make needless.
bool isOutVariant(const Schema& out, const Schema& functional) {
    auto next = out.parameters.begin();
    for (const Parameter& parameter : functional.parameters) {
        if (next != out.parameters.end() && next->name == parameter.name &&
            next->type == parameter.type) {
            ++next;
        } else if (!isTensorOption(parameter)) {
            return false;
        }
    }
    return next != out.parameters.end() &&
           std::all_of(next, out.parameters.end(), std::mem_fn(&Parameter::isOut));
}

const Schema* portableOutVariant(const Schema& functional) {
    // The runtime has no views: each has a twin that copies.
    std::string prefix(functional.baseName());
    prefix += functional.mayReturnView ? "_copy." : ".";
    for (const std::string_view kernel : portableKernels) {
        if (!kernel.starts_with(prefix)) continue;
        const Schema* out = findSchema(std::string(kernel));
        if (out != nullptr && isOutVariant(*out, functional)) return out;
    }
    return nullptr;
}

KernelCall customKernel(const AtenCall& call, const Schema& functional) {
    for (const Schema* out : overloadsOf(functional.baseName())) {
        if (isOutVariant(*out, functional)) return {out->op, call.arguments};
    }
    return {call.op + (call.op == functional.baseName() ? ".out" : "_out"), call.arguments};
}

/// Cases that a kernel exists for but does not handle.
Result<void> checkKernelLimits(const AtenCall& call, std::span<const Slot> slots) {
    const auto* first = std::get_if<Operand>(call.arguments.data());
    if (first == nullptr) return {};
    const TensorType& input = slots[first->index].type;
    if (call.op == "aten::convolution" && input.rank() > 4) {
        return fail("ExecuTorch's convolution kernel is 1-D or 2-D, not {}-D", input.rank() - 2);
    }
    if (call.op.find("upsample_bi") != std::string::npos && !isFloating(input.dtype)) {
        return fail("ExecuTorch does not round as PyTorch does when it interpolates {}",
                    input.dtype);
    }
    return {};
}

}  // namespace

std::span<const std::string_view> kernelsNewInLatestRuntime() {
    return newKernels;
}

bool hasPortableKernel(const std::string& op) {
    const Schema* functional = findSchema(op);
    return functional != nullptr && portableOutVariant(*functional) != nullptr;
}

Result<KernelCall> kernelFor(const AtenCall& call, std::span<const Slot> slots,
                             const Recipe& recipe) {
    const Schema* functional = findSchema(call.op);
    if (functional == nullptr) return fail("the operator {} is unknown", call.op);
    if (!call.op.starts_with("aten::")) return customKernel(call, *functional);

    const Schema* out = portableOutVariant(*functional);
    if (out == nullptr) return fail("ExecuTorch has no kernel for {}", call.op);
    if (mustRunBefore(recipe, "1.6.0") && std::ranges::count(newKernels, out->op) > 0) {
        return fail("ExecuTorch {} has no kernel for {}; 1.6.0 has", recipe.runtime, call.op);
    }
    LD_TRY(checkKernelLimits(call, slots));
    KernelCall kernel{out->op, {}};
    for (std::size_t i = 0; i < functional->parameters.size(); ++i) {
        if (out->indexOf(functional->parameters[i].name))
            kernel.arguments.push_back(call.arguments.at(i));
    }
    return kernel;
}

}  // namespace lowerdeck
