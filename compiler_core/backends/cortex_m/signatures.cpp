#include "compiler_core/backends/cortex_m/signatures.h"

#include "compiler_core/backends/cortex_m/backend.h"
#include "compiler_core/base/ranges.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::cortex_m {
namespace {

struct Signature {
    std::string_view kernel;
    Release since;
    std::vector<std::string_view> parameters;

    Signature(std::string_view kernel, Release since, std::string_view names)
        : kernel(kernel), since(since), parameters(split(names, ' ')) {}
};

/// A later row replaces an earlier one.
const std::vector<Signature>& signatures() {
    using enum Release;
    static const std::vector<Signature> table{
        {"quantize_per_tensor", V1Dot1, "input scale zero_point min max dtype"},
        {"dequantize_per_tensor", V1Dot1, "input scale zero_point min max dtype"},
        {"quantized_add", V1Dot1,
         "lhs lhs_zero lhs_multiplier lhs_shift rhs rhs_zero rhs_multiplier rhs_shift "
         "output_zero multiplier shift"},
        {"quantized_add", V1Dot5,
         "lhs lhs_zero lhs_multiplier lhs_shift rhs rhs_zero rhs_multiplier rhs_shift "
         "output_zero multiplier shift min max"},
        {"quantized_mul", V1Dot1, "lhs lhs_zero rhs rhs_zero output_zero multiplier shift"},
        {"quantized_div", V1Dot5, "lhs lhs_zero rhs rhs_zero output_zero scale"},
        {"quantized_activation", V1Dot5, "input table"},
        {"minimum", V1Dot1, "lhs rhs"},
        {"maximum", V1Dot1, "lhs rhs"},
        {"softmax", V1Dot1, "input dim input_zero output_zero multiplier shift diff_min"},
        {"transpose", V1Dot1, "input order"},
        {"pad", V1Dot5, "input before after value"},
        {"quantized_linear", V1Dot1,
         "input weights bias kernel_sums input_offset weight_offset output_zero multipliers "
         "shifts max min"},
        {"quantized_batch_matmul", V1Dot5,
         "lhs lhs_offset rhs rhs_offset output_zero multiplier shift scratch"},
        {"quantized_conv2d", V1Dot1,
         "input weights bias stride padding dilation input_offset output_zero multipliers "
         "shifts min max"},
        {"quantized_conv2d", V1Dot5,
         "input weights bias stride padding dilation input_offset output_zero multipliers "
         "shifts min max scratch"},
        {"quantized_depthwise_conv2d", V1Dot1,
         "input weights bias stride padding dilation depth_multiplier input_offset output_zero "
         "multipliers shifts min max"},
        {"quantized_depthwise_conv2d", V1Dot5,
         "input weights bias stride padding dilation depth_multiplier input_offset output_zero "
         "multipliers shifts min max scratch"},
        {"quantized_transpose_conv2d", V1Dot5,
         "input weights bias stride padding output_padding dilation input_offset output_zero "
         "multipliers shifts min max scratch output_scratch"},
        {"quantized_avg_pool2d", V1Dot1, "input kernel stride padding input_zero multiplier shift"},
        {"quantized_avg_pool2d", V1Dot5,
         "input kernel stride padding ceil_mode input_zero multiplier shift scratch"},
        {"quantized_max_pool2d", V1Dot5,
         "input kernel stride padding dilation ceil_mode input_zero output_zero min max"},
    };
    return table;
}

}  // namespace

std::optional<Release> releaseNamed(std::string_view name) {
    for (std::size_t i = 0; i < releaseNames.size(); ++i) {
        const std::string release(releaseNames[i]);
        if (name == release || name.starts_with(release + '.')) return static_cast<Release>(i);
    }
    return {};
}

const std::vector<std::string_view>* parametersOf(std::string_view kernel, Release release) {
    const std::vector<std::string_view>* found = nullptr;
    for (const Signature& signature : signatures()) {
        if (signature.since <= release && signature.kernel == kernel) found = &signature.parameters;
    }
    return found;
}

Result<void> requireKernels(const StoredMethod& method, std::string_view version) {
    constexpr std::string_view prefix = "cortex_m::";
    const std::optional<Release> release = releaseNamed(version);
    if (!release) {
        return fail("its {} are '{}', which is none of {}", kernelsOption, version,
                    joined(std::vector<std::string>(releaseNames.begin(), releaseNames.end())));
    }
    for (const StoredInstruction& call : method.instructions) {
        if (!call.name.starts_with(prefix)) continue;
        std::string_view kernel = split(call.name, '.').front().substr(prefix.size());
        if (*release > Release::V1Dot1 && kernel.ends_with("_nhwc"))
            kernel = kernel.substr(0, kernel.rfind('_'));
        const auto* parameters = parametersOf(kernel, *release);
        if (parameters != nullptr && parameters->size() == call.arguments.size()) continue;
        return fail("its firmware has no {} with {} arguments; compile with --option {}={}",
                    call.name, call.arguments.size(), kernelsOption, version);
    }
    return {};
}

}  // namespace lowerdeck::cortex_m
