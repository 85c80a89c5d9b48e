#include "compiler_core/ir/ops/conversions.h"

#include <cmath>

namespace lowerdeck {

Result<TensorType> StorageChange::infer(InputTypes inputs) {
    return inputs[0];
}

Operand DynamicQuantize::toAten(AtenForm& aten) {
    const Operand input = AtenForm::input(0);
    Shape rows = aten.resultShape;
    rows.back() = 1;
    const auto end = [&](const char* op, Interval side) {
        return aten.clamp(aten.call(op, {input, Shape{-1}, true}, rows), side);
    };
    const Operand width =
        aten.call("aten::sub.Tensor",
                  {end("aten::amax", {.low = 0}), end("aten::amin", {.high = 0}), 1L}, rows);
    const Operand scale =
        aten.clamp(aten.call("aten::div.Scalar", {width, 255.0}, rows), {.low = 1e-30F});
    const Operand steps = aten.call("aten::round", {aten.call("aten::div.Tensor", {input, scale})});
    return aten.call("aten::mul.Tensor", {steps, scale});
}

Result<TensorType> FakeQuantize::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    if (!std::isnormal(static_cast<float>(scale)) || scale < 0 || lowest > highest) {
        return fail("scale {} and the range {} to {} are not valid quantization parameters", scale,
                    lowest, highest);
    }
    return inputs[0];
}

Operand FakeQuantize::toAten(AtenForm& aten) const {
    const Operand steps = aten.call("aten::mul.Scalar", {AtenForm::input(0), 1 / scale});
    const Interval range{static_cast<float>(lowest - zeroPoint),
                         static_cast<float>(highest - zeroPoint)};
    return aten.call("aten::mul.Scalar",
                     {aten.clamp(aten.call("aten::round", {steps}), range), scale});
}

}  // namespace lowerdeck
