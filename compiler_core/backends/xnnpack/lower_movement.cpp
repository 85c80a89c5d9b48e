#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/xnnpack/operators.h"

namespace lowerdeck::xnnpack {
namespace {

Operand concatenate(FragmentBuilder& xnn, const Operands& parts, std::int64_t axis) {
    constexpr std::array kinds{Kind::XNNConcatenate2, Kind::XNNConcatenate3, Kind::XNNConcatenate4,
                               Kind::XNNConcatenate5};
    constexpr std::ptrdiff_t maxParts = kinds.size() + 1;
    if (parts.size() == 1) return parts[0];
    if (std::ssize(parts) > maxParts) {
        Operands groups;
        for (auto first = parts.begin(); first != parts.end();) {
            const auto last = first + std::min(maxParts, parts.end() - first);
            groups.push_back(concatenate(xnn, {first, last}, axis));
            first = last;
        }
        return concatenate(xnn, groups, axis);
    }
    Shape shape = xnn.resultShape();
    shape[axis] = 0;
    for (const Operand part : parts) shape[axis] += xnn.typeOf(part).shape[axis];
    return xnn.add(kinds[parts.size() - 2], parts, shape,
                   [axis](Builder& builder, auto in, std::uint32_t out) {
                       const auto id = [&](std::size_t i) {
                           return i < in.size() ? in[i] : ~std::uint32_t{0};
                       };
                       return fb::Create_XNNCat(builder, axis, id(0), id(1), id(2), id(3), out, 0,
                                                id(4))
                           .Union();
                   });
}

}  // namespace

Traits traits(const Reshape& /*op*/, const Graph& graph, const Node& node) {
    return floatOrInt8(layoutOfReshape(graph, node), RangeRule::KeepInput);
}

Result<Operand> lower(const Reshape& /*op*/, FragmentBuilder& xnn) {
    return xnn.input(0);
}

Traits traits(const Permute& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Permute& op, FragmentBuilder& xnn) {
    return xnn.transpose(xnn.input(0), storedPermutation(xnn.context(), op.order));
}

Traits traits(const Reorder& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Free, RangeRule::KeepInput);
}

Result<Operand> lower(const Reorder& /*op*/, FragmentBuilder& xnn) {
    return xnn.transpose(xnn.input(0), storedPermutation(xnn.context(), {0, 1, 2, 3}));
}

Traits traits(const Expand& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return {.layout = Layout::Uniform};
}

Result<Operand> lower(const Expand& /*op*/, FragmentBuilder& xnn) {
    const Operand input = xnn.input(0);
    Shape repeats = xnn.resultShape();
    for (std::size_t dim = 0; dim < repeats.size(); ++dim)
        repeats[dim] /= xnn.typeOf(input).shape[dim];
    return xnn.binary(Kind::XNNMultiply, input, xnn.filled(repeats, 1));
}

Traits traits(const Slice& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Uniform, RangeRule::KeepInput);
}

Result<Operand> lower(const Slice& op, FragmentBuilder& xnn) {
    const Shape begin = permute(op.begin, xnn.context().result().dimOrder());
    const Shape size = xnn.resultShape();
    return xnn.add(Kind::XNNStaticSlice, {xnn.input(0)}, size,
                   [=](Builder& builder, auto in, std::uint32_t out) {
                       const auto offsets = writeDims(builder, begin);
                       const auto sizes = writeDims(builder, size);
                       return fb::CreateXNNStaticSlice(builder, size.size(), offsets, sizes, in[0],
                                                       out)
                           .Union();
                   });
}

Traits traits(const Pad& op, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Uniform, rangeOfPad(op));
}

Result<Operand> lower(const Pad& op, FragmentBuilder& xnn) {
    const Shape order = xnn.context().result().dimOrder();
    return xnn.add(
        Kind::XNNStaticConstantPad, {xnn.input(0)}, xnn.resultShape(),
        padding(permute(op.before, order), permute(op.after, order), static_cast<float>(op.value)));
}

Traits traits(const Concat& /*op*/, const Graph& /*graph*/, const Node& /*node*/) {
    return floatOrInt8(Layout::Uniform, RangeRule::ImposeOnInputs);
}

Result<Operand> lower(const Concat& op, FragmentBuilder& xnn) {
    Operands parts;
    for (std::size_t i = 0; i < xnn.context().node().inputs.size(); ++i)
        parts.push_back(xnn.input(i));
    return concatenate(xnn, parts, xnn.context().physicalDim(op.dim));
}

}  // namespace lowerdeck::xnnpack
