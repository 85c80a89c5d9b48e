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

}  // namespace lowerdeck
