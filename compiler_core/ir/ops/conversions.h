#pragma once

#include "compiler_core/ir/ops/attribute.h"

namespace lowerdeck {

/// Keeps the logical values and changes how they are stored, as the node's own type says.
struct StorageChange {
    static constexpr std::tuple<> attributes{};
    static constexpr auto operandNames = operands::unary;
    [[nodiscard]] static Result<TensorType> infer(InputTypes inputs);
    static Operand toAten(AtenForm& /*aten*/) { return AtenForm::input(0); }
};

/// Quantizes, dequantizes or requantizes. Only the compiler inserts it.
struct Convert : StorageChange {
    static constexpr std::string_view name = "convert";
    static constexpr OpTrait traits() { return OpTrait::Conversion; }
};

/// Changes the dim order. Only the compiler inserts it.
struct Reorder : StorageChange {
    static constexpr std::string_view name = "reorder";
    static constexpr OpTrait traits() {
        using enum OpTrait;
        return Conversion | Movement | View | Rearrangement;
    }
};

/// Rounds each row of floats to 256 values over the row's own range, for the layer that reads it.
struct DynamicQuantize : StorageChange {
    static constexpr std::string_view name = "dynamic_quantize";
    static constexpr OpTrait traits() { return OpTrait::Conversion; }
    static Operand toAten(AtenForm& aten);
};

/// Rounds floats with a scale and zero point that the model itself fixed, as PT2E's quantize and
/// dequantize pairs do. The quantizer adopts them if they fit int8, so passes do not look through
/// it.
struct FakeQuantize {
    double scale = 1;
    std::int64_t zeroPoint = 0;
    std::int64_t lowest = -128;
    std::int64_t highest = 127;
    /// The caller passes or gets these very integers, as those of an int8 TFLite model do.
    bool atBoundary = false;

    static constexpr std::string_view name = "fake_quantize";
    static constexpr std::tuple attributes{
        Attribute{"scale", &FakeQuantize::scale}, Attribute{"zero_point", &FakeQuantize::zeroPoint},
        Attribute{"lowest", &FakeQuantize::lowest}, Attribute{"highest", &FakeQuantize::highest}};
    static constexpr auto operandNames = operands::unary;
    static constexpr OpTrait traits() { return OpTrait::None; }
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

}  // namespace lowerdeck
