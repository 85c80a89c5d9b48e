#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {
namespace {

using Fragments = std::vector<Fragment<Dialect>*>;

Error dependsOnSizes() {
    return fail("its attributes depend on a dynamic size, and XNNPACK's are fixed");
}

std::vector<std::uint8_t> serialized(const Operator& op) {
    FlatBufferBuilder builder;
    builder.Finish(op.options.write(builder, std::vector<std::uint32_t>(op.inputs.size()), 0));
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

/// With 0 for each size that varies.
Shape fixedSizes(const Fragments& fragments, Operand operand) {
    Shape sizes = fragments.front()->values[operand.index].shape;
    for (const auto* other : fragments) {
        for (std::size_t dim = 0; dim < sizes.size(); ++dim) {
            if (other->values[operand.index].shape[dim] != sizes[dim]) sizes[dim] = 0;
        }
    }
    return sizes;
}

Result<void> generalizeReshape(const Fragments& fragments, Operator& op) {
    const Shape sizes = fixedSizes(fragments, op.output);
    if (std::ranges::count(sizes, 0) <= 1) {
        op.options = reshapeTo(sizes);
        return {};
    }
    for (const auto* each : fragments) {
        if (each->values[op.inputs[0].index].shape != each->values[op.output.index].shape)
            return fail("it reshapes to several dynamic sizes, and XNNPACK works out only one");
    }
    op.code = Kind::XNNStaticConstantPad;
    op.options = emptyPad(sizes.size());
    return {};
}

Result<void> generalizeSlice(const Fragments& fragments, std::size_t index) {
    Operator& op = fragments.front()->operators[index];
    const Shape sizes = fixedSizes(fragments, op.output);
    for (const auto* each : fragments) {
        if (each->operators[index].options.begin != op.options.begin) return dependsOnSizes();
        for (std::size_t dim = 0; dim < sizes.size(); ++dim) {
            if (sizes[dim] == 0 && each->values[op.inputs[0].index].shape[dim] !=
                                       each->values[op.output.index].shape[dim])
                return dependsOnSizes();
        }
    }
    op.options = sliceAt(Shape(op.options.begin), sizes);
    return {};
}

bool areAlike(const Fragment<Dialect>& first, const Fragment<Dialect>& other) {
    const auto sameValue = [](const Value& a, const Value& b) {
        return a.type == b.type && a.shape.size() == b.shape.size() &&
               a.quantization == b.quantization && a.constant == b.constant;
    };
    const auto sameOperator = [](const Operator& a, const Operator& b) {
        return a.code == b.code && a.inputs == b.inputs && a.output == b.output &&
               a.options.clamp == b.options.clamp;
    };
    return std::ranges::equal(first.values, other.values, sameValue) &&
           std::ranges::equal(first.operators, other.operators, sameOperator);
}

}  // namespace

Result<void> generalizeFragments(std::span<const Lowered> probes) {
    const auto fragments = transformed<Fragment<Dialect>*>(
        probes, [](const Lowered& probe) { return &dynamic_cast<Fragment<Dialect>&>(*probe); });
    Fragment<Dialect>& first = *fragments.front();
    for (const auto* other : fragments) {
        if (!areAlike(first, *other)) return dependsOnSizes();
    }
    for (std::size_t i = 0; i < first.operators.size(); ++i) {
        Operator& op = first.operators[i];
        const std::vector<std::uint8_t> attributes = serialized(op);
        const auto isSame = [&](const auto* other) {
            return serialized(other->operators[i]) == attributes;
        };
        if (std::ranges::all_of(fragments, isSame)) continue;
        if (op.code == Kind::XNNStaticReshape)
            LD_TRY(generalizeReshape(fragments, op));
        else if (op.code == Kind::XNNStaticSlice)
            LD_TRY(generalizeSlice(fragments, i));
        else
            return dependsOnSizes();
    }
    return {};
}

}  // namespace lowerdeck::xnnpack
