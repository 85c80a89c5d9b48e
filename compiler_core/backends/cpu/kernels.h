#pragma once

#include <array>
#include <span>
#include <string_view>

#include "compiler_core/program/method.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// The call of the operator's out variant, or why the recipe's runtime has none that would work.
/// A custom operator is trusted to have one; Deploy checks it against the device.
Result<KernelCall> kernelFor(const AtenCall& call, std::span<const Slot> slots,
                             const Recipe& recipe);

/// The portable kernels that ExecuTorch 1.6.0 has and 1.5.1 lacks.
inline constexpr std::array kernelsNewInLatestRuntime = std::to_array<std::string_view>({
    "aten::_fft_r2c.out",
    "aten::_upsample_bicubic2d_aa.out",
    "aten::bucketize.Scalar_out",
    "aten::bucketize.Tensor_out",
    "aten::cummin.out",
});

}  // namespace lowerdeck
