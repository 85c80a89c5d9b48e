#include "compiler_core/backends/cpu/kernels.h"

#include "compiler_core/backends/api/target.h"
#include "compiler_core/execute/out_variants.h"

namespace lowerdeck {
namespace {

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

Result<KernelCall> kernelFor(const AtenCall& call, std::span<const Slot> slots,
                             const Recipe& recipe) {
    const Schema* functional = findSchema(call.op);
    if (functional == nullptr) return fail("the operator {} is unknown", call.op);
    if (!call.op.starts_with("aten::")) return customKernel(call, *functional);

    const Schema* out = portableOutVariant(*functional);
    if (out == nullptr) return fail("ExecuTorch has no kernel for {}", call.op);
    if (mustRunBefore(recipe, "1.6.0") && isAmong(out->op, kernelsNewInLatestRuntime))
        return fail("ExecuTorch {} has no kernel for {}; 1.6.0 has", recipe.runtime, call.op);
    LD_TRY(checkKernelLimits(call, slots));
    KernelCall kernel{out->op, {}};
    for (std::size_t i = 0; i < functional->parameters.size(); ++i) {
        if (out->indexOf(functional->parameters[i].name))
            kernel.arguments.push_back(call.arguments.at(i));
    }
    return kernel;
}

}  // namespace lowerdeck
