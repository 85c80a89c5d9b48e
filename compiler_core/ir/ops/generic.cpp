#include "compiler_core/ir/ops/generic.h"

namespace lowerdeck {

Result<TensorType> Aten::infer(InputTypes inputs) const {
    bool known = true;
    forEachOperand(arguments, [&](Operand operand) { known &= operand.index < inputs.size(); });
    if (!known) return fail("an argument refers to more than its {} inputs", inputs.size());
    if (results.empty()) return fail("it has no result");
    return results.front();
}

Operand Aten::toAten(AtenForm& aten) const {
    aten.results = aten.call(op, arguments, results);
    return aten.results.front();
}

Result<TensorType> Function::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    std::vector<TensorType> known{inputs[0]};
    for (const Aten& step : steps) known.push_back(LD_TRY(step.infer(known)));
    return inputs[0];
}

Operand Function::toAten(AtenForm& aten) const {
    for (Aten step : steps) {
        if (step.results[0].rank() > 0) step.results[0].shape = aten.resultShape;
        aten.call(step.op, step.arguments, step.results);
    }
    return {steps.size()};
}

}  // namespace lowerdeck
