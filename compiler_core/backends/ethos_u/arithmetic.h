#pragma once

#include <functional>

#include "compiler_core/backends/ethos_u/fragment.h"

// TOSA computes on bare integers. These keep track of what those stand for, and refuse whatever
// could overflow. On floats, those that only change the representation do nothing.

namespace lowerdeck::ethos_u {

/// The same real values in another integer type and on another grid. It saturates.
Value rescale(FragmentBuilder& tosa, const Value& value, Value grid);
/// A convolution's sums, with a scale and a reach for each channel, as the node's result.
Value rescaleChannels(FragmentBuilder& tosa, const Value& sums, std::span<const double> scales,
                      std::span<const double> reaches);
/// In int32 with a zero point of 0, and `finer` times as many steps.
Value widen(FragmentBuilder& tosa, const Value& value, double finer = 1);
/// On the grid of the node's result.
Value narrow(FragmentBuilder& tosa, const Value& value);
/// The stored value that is nearest to a real one.
double storedValue(const Value& like, double real);
Value clamp(FragmentBuilder& tosa, const Value& value, Interval range);

/// An operator on two float or int32 tensors, which broadcasts. The scale is the left one's.
Value combine(FragmentBuilder& tosa, tosa::Op op, const Value& left, const Value& right);
/// `shift` bits of an integer product are rounded off.
Value multiply(FragmentBuilder& tosa, const Value& left, const Value& right, int shift = 0);
/// The axis stays, with size 1.
Value reduce(FragmentBuilder& tosa, tosa::Op op, const Value& value, std::int64_t axis);

/// A function of int8 or int16 values as a table. The result has their type and this grid.
Value lookUp(FragmentBuilder& tosa, const Value& value, const Value& grid,
             const std::function<double(double)>& function);

}  // namespace lowerdeck::ethos_u
