#include "compiler_core/ir/ops/conversions.h"

#include <cmath>

namespace lowerdeck {

Result<TensorType> Restoring::infer(InputTypes inputs) {
    LD_TRY(requireCount(inputs, 1));
    return inputs[0];
}

Result<TensorType> FakeQuantize::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs, 1));
    if (!std::isnormal(static_cast<float>(scale)) || scale < 0 || lowest > highest) {
        return fail("scale {} and levels {} to {} are not a grid", scale, lowest, highest);
    }
    return inputs[0];
}

Operand FakeQuantize::toAten(AtenForm& aten) const {
    const Operand steps = aten.call("aten::mul.Scalar", {AtenForm::input(0), 1 / scale});
    const Interval levels{static_cast<float>(lowest - zeroPoint),
                          static_cast<float>(highest - zeroPoint)};
    return aten.call("aten::mul.Scalar",
                     {aten.clamp(aten.call("aten::round", {steps}), levels), scale});
}

}  // namespace lowerdeck
