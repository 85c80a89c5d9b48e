#include "compiler_core/ir/ops/conversions.h"

#include <cmath>

namespace lowerdeck {

Result<TensorType> StorageChange::infer(InputTypes inputs) {
    return inputs[0];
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
