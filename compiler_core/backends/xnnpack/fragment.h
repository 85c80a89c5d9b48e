#pragma once

#include <xnnpack/schema_generated.h>

#include <algorithm>
#include <tuple>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/api/fragment.h"
#include "compiler_core/backends/api/operator_table.h"

namespace lowerdeck::xnnpack {

namespace fb = fb_xnnpack;
using Kind = fb::XNodeUnion;
using Value = FragmentValue<DType>;
using flatbuffers::FlatBufferBuilder;

/// Writes an operator's table, given the serialized ids of its inputs and its output.
using Writer = std::function<flatbuffers::Offset<void>(
    FlatBufferBuilder&, std::span<const std::uint32_t>, std::uint32_t)>;

/// FlatBuffers' form of a field: a list of extents becomes a vector, and a number stays as it is.
template <typename Field>
auto writeField(FlatBufferBuilder& builder, const Field& field) {
    if constexpr (std::is_same_v<Field, Shape>)
        return builder.CreateVectorScalarCast<std::uint32_t>(field.data(), field.size());
    else
        return field;
}

/// The schema's functions take a table's own fields, its inputs, its output and then its flags.
template <auto create, std::size_t inputCount = 1, std::uint32_t flags = 0, typename... Fields>
Writer table(Fields... fields) {
    return [... fields = std::move(fields)](FlatBufferBuilder& builder,
                                            std::span<const std::uint32_t> in, std::uint32_t out) {
        std::array<std::uint32_t, inputCount> ids{};
        std::ranges::copy(in, ids.begin());
        const std::tuple written{writeField(builder, fields)...};  // braces fix the order
        return std::apply([&](auto... all) { return create(builder, all..., out, flags).Union(); },
                          std::tuple_cat(written, ids));
    };
}

struct Dialect {
    using Element = DType;
    using Code = Kind;
    struct Options {
        Writer write;
        Interval clamp;
        Shape begin;  // of a slice
    };

    static Shape legalShape(Shape shape) { return shape; }
    static Value valueOf(DType dtype, Shape shape, std::optional<Quantization> qparams) {
        return {dtype, std::move(shape), std::move(qparams)};
    }
};

using Operator = FragmentOperator<Dialect>;

/// A pad by nothing, which is a copy that XNNPACK does not optimize away.
Dialect::Options emptyPad(std::size_t rank);

/// In these two, a size of 0 is worked out when it runs.
Dialect::Options reshapeTo(const Shape& shape);
Dialect::Options sliceAt(const Shape& begin, const Shape& size);

/// `Backend::generalize`. XNNPACK reshapes its operators for every call, but their attributes stay.
Result<void> generalizeFragments(std::span<const Lowered> probes);

class XnnBuilder final : public FragmentBuilder<Dialect> {
public:
    using FragmentBuilder::FragmentBuilder;

    [[nodiscard]] double scaleOf(Operand operand) const {
        return (*this)[operand].quantization.value().scale();
    }
    /// XNNPACK's integer kernels multiply by `scale` over the result's, and each has its limits.
    [[nodiscard]] Result<void> requireScaleRatio(double scale, double lowest, double limit) const;
    /// For layers: constant weights, and a requantization that the kernels can do.
    [[nodiscard]] Result<void> requireLayer() const;

    /// A float constant of the given shape.
    Operand filled(const Shape& shape, float value);
    Operand unary(Kind kind, Operand operand, Interval clamp = {});
    /// The operands have one rank, and broadcast.
    Operand binary(Kind kind, Operand left, Operand right, Interval clamp = {});

private:
    Operand addReshape(Operand operand, Value output) override;
    Operand addTranspose(Operand operand, const Shape& order, Value output) override;
};

inline constexpr double maxRequantization = 256;

inline Traits floatOrInt8(Layout layout, RangeRule range = RangeRule::Own) {
    return {{schemes::fp32, schemes::a8w8}, layout, range};
}

Operand fullyConnected(XnnBuilder& xnn, Operands inputs, Shape shape, Interval clamp);
/// The maximum of an [outer, count, inner] tensor along its middle, as [outer, 1, 1, inner].
Operand maxOfMiddle(XnnBuilder& xnn, Operand operand, const std::array<std::int64_t, 3>& extents);

using Rows = std::vector<OperatorRow<XnnBuilder>>;
Rows windowRows();
Rows algebraRows();
Rows elementwiseRows();
Rows movementRows();

}  // namespace lowerdeck::xnnpack
