#pragma once

#include "compiler_core/backends/neutron/fragment.h"

// Getting a result onto its grid and into its range.

namespace lowerdeck::neutron {

inline constexpr std::int64_t quantMin = -128;
inline constexpr std::int64_t quantMax = 127;

/// The nearest stored integer; it saturates.
std::int64_t levelOf(double value, const Quantization& grid);

/// Fails if integers in units of `step` would overflow when they are scaled to the result's.
Result<void> requireRescalable(const FragmentBuilder& npu, double step);

/// The activation that does most of a clamp.
Activation activationFor(Interval clamp);

/// Adds what is left of a clamp after an activation, and after what the operand's grid enforces.
Operand finishClamp(FragmentBuilder& npu, Operand operand, Interval clamp, Activation applied);

/// An operator with a fused activation, and then the rest of the clamp.
Operand addClamped(FragmentBuilder& npu, Code code, Operands inputs, Shape shape, Options options,
                   Interval clamp);

/// The same values on the result's grid.
Result<Operand> requantize(FragmentBuilder& npu, Operand operand);

}  // namespace lowerdeck::neutron
