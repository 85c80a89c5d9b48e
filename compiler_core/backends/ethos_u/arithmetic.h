#pragma once

#include <functional>

#include "compiler_core/backends/ethos_u/fragment.h"

// TOSA computes on bare integers. These keep track of what those stand for, and refuse whatever
// could overflow. On floats, those that only change the representation do nothing.
//
// Operators go into the file in the order that they are made. C++ leaves the order of a call's
// arguments open, so at most one argument of a call may add operators.

namespace lowerdeck::ethos_u {

/// The same real values with the type, scale and zero point of `like`. It saturates.
Value rescale(TosaBuilder& tosa, const Value& value, Value like);
/// A convolution's sums, with a scale and a reach for each channel, as the node's result.
Value rescaleChannels(TosaBuilder& tosa, const Value& sums, std::span<const double> scales,
                      std::span<const double> reaches);
/// In int32 with a zero point of 0, and `finer` times as many steps.
Value widen(TosaBuilder& tosa, const Value& value, double finer = 1);
/// With the type, scale and zero point of the node's result.
Value narrow(TosaBuilder& tosa, const Value& value);
/// The stored value that is nearest to a real one.
double storedValue(const Value& like, double real);
Value clamp(TosaBuilder& tosa, const Value& value, Interval range);

/// An operator on two float or int32 tensors, which broadcasts. The scale is the left one's.
Value combine(TosaBuilder& tosa, tosa::Op op, const Value& left, const Value& right);
/// The same, after widening both operands.
Value combineWidened(TosaBuilder& tosa, tosa::Op op, const Value& left, const Value& right);
/// `shift` bits of an integer product are rounded off.
Value multiply(TosaBuilder& tosa, const Value& left, const Value& right, int shift = 0);
/// The axis stays, with size 1.
Value reduce(TosaBuilder& tosa, tosa::Op op, const Value& value, std::int64_t axis);

/// A function of int8 or int16 values as a table. The result has their type, and the scale and
/// zero point of `like`.
Value lookUp(TosaBuilder& tosa, const Value& value, Value like,
             const std::function<double(double)>& function);
/// The node itself as a table. It is an elementwise function of one tensor.
Value lookUpNode(TosaBuilder& tosa);
/// A quotient in int32. A divisor under one step counts as one step.
Value divide(TosaBuilder& tosa, const Value& dividend, const Value& divisor);

/// Of the type that a convolution of the image sums in.
Value zeroBias(TosaBuilder& tosa, const Value& image, std::int64_t channels);

}  // namespace lowerdeck::ethos_u
