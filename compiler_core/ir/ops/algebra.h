#pragma once

#include <array>

#include "compiler_core/ir/ops/attribute.h"

// Matrix products, reductions and normalizations.

namespace lowerdeck {

/// Input [..., in], weights [out, in], bias [out].
struct Linear {
    Interval clamp;

    static constexpr std::string_view name = "linear";
    static constexpr std::tuple attributes{Attribute{"clamp", &Linear::clamp}};
    static constexpr auto operandNames = operands::affine;
    static constexpr OpTrait traits() { return OpTrait::Contraction | OpTrait::Affine; }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
    static std::int64_t multiplyAccumulates(InputTypes inputs, const Shape& result);
};

/// [..., m, k] times [..., k, n], with the same leading dimensions.
struct MatMul {
    static constexpr std::string_view name = "matmul";
    static constexpr std::tuple<> attributes{};
    static constexpr auto operandNames = operands::binary;
    static constexpr OpTrait traits() { return OpTrait::Contraction; }
    [[nodiscard]] static Result<TensorType> infer(InputTypes inputs);
    static Operand toAten(AtenForm& aten);
    static std::int64_t multiplyAccumulates(InputTypes inputs, const Shape& result);
};

/// The reduced dimensions stay, with size 1.
struct Reduce {
    enum class Kind : std::uint8_t { Mean, Sum, Max, Min };
    Kind kind{};
    Shape dims;  // ascending

    static constexpr std::array names{"mean", "sum", "amax", "amin"};
    static constexpr std::tuple attributes{Attribute{"dims", &Reduce::dims}};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] OpTrait traits() const;
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

struct Softmax {
    std::int64_t dim = 0;

    static constexpr std::string_view name = "softmax";
    static constexpr std::tuple attributes{Attribute{"dim", &Softmax::dim}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() { return OpTrait::Normalization | OpTrait::Exponential; }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

/// Weights and bias are shaped as the trailing dimensions that are normalized.
struct LayerNorm {
    double epsilon = 0;

    static constexpr std::string_view name = "layer_norm";
    static constexpr std::tuple attributes{Attribute{"epsilon", &LayerNorm::epsilon}};
    static constexpr auto operandNames = operands::affine;
    static constexpr OpTrait traits() { return OpTrait::Normalization | OpTrait::Affine; }
    [[nodiscard]] static Result<TensorType> infer(InputTypes inputs);
    Operand toAten(AtenForm& aten) const;
};

/// Divides by the root mean square over `dims`: the core of RMS, group and instance norm.
struct Normalize {
    Shape dims;            // ascending
    bool centred = false;  // the mean is taken off first
    double epsilon = 0;    // under the root
    double gain = 1;

    static constexpr std::string_view name = "normalize";
    static constexpr std::tuple attributes{
        Attribute{"dims", &Normalize::dims}, Attribute{"centred", &Normalize::centred},
        Attribute{"epsilon", &Normalize::epsilon}, Attribute{"gain", &Normalize::gain}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() { return OpTrait::Normalization; }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

}  // namespace lowerdeck
