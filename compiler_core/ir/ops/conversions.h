#pragma once

#include "compiler_core/ir/ops/attribute.h"

namespace lowerdeck {

/// Keeps the logical values and changes how they are stored, as the node's own type says.
struct Restoring {
    static constexpr std::tuple<> attributes{};
    [[nodiscard]] static Result<TensorType> infer(InputTypes inputs);
    static Operand toAten(AtenForm& /*aten*/) { return AtenForm::input(0); }
};

/// Quantizes, dequantizes or requantizes. Only the compiler inserts it.
struct Convert : Restoring {
    static constexpr std::string_view name = "convert";
};

/// Changes the dim order. Only the compiler inserts it.
struct Reorder : Restoring {
    static constexpr std::string_view name = "reorder";
};

/// Float values rounded to a grid that the model itself fixed, as PT2E's quantize and dequantize
/// pairs do. Where the grid fits into int8, the quantizer adopts it.
struct FakeQuantize {
    double scale = 1;
    std::int64_t zeroPoint = 0;
    std::int64_t lowest = -128;
    std::int64_t highest = 127;

    static constexpr std::string_view name = "fake_quantize";
    static constexpr std::tuple attributes{
        Attribute{"scale", &FakeQuantize::scale}, Attribute{"zero_point", &FakeQuantize::zeroPoint},
        Attribute{"lowest", &FakeQuantize::lowest}, Attribute{"highest", &FakeQuantize::highest}};
    [[nodiscard]] Result<TensorType> infer(InputTypes inputs) const;
    Operand toAten(AtenForm& aten) const;
};

}  // namespace lowerdeck
