#include <tosa/tosa_1.0_generated.h>

#include <unordered_map>

#include "compiler_core/backends/ethos_u/tosa_file.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {

Result<std::vector<SourceOperator>> readSource(const VendorInput& source) {
    const Bytes file = Bytes::join(source.pieces);
    const tosa::TosaBasicBlock& block =
        *tosa::GetTosaGraph(file.data())->regions()->Get(0)->blocks()->Get(0);
    std::unordered_map<std::string, const tosa::TosaTensor*> tensors;
    for (const tosa::TosaTensor* tensor : *block.tensors()) tensors[tensor->name()->str()] = tensor;
    const auto writerOf = [&](const std::string& name) {
        SourceOperator writer{.output = name};
        if (!tensors.contains(name)) return writer;  // a shape
        const tosa::TosaTensor& tensor = *tensors.at(name);
        if (tensor.shape() != nullptr)
            writer.shape.assign(tensor.shape()->begin(), tensor.shape()->end());
        writer.dtype = lowered(tosa::EnumNameDType(tensor.type()));
        return writer;
    };
    std::vector<SourceOperator> operators;
    for (const auto* name : *block.inputs()) operators.push_back(writerOf(name->str()));
    for (const tosa::TosaOperator* stored : *block.operators()) {
        SourceOperator& op = operators.emplace_back(writerOf(stored->outputs()->Get(0)->str()));
        op.op = tosa::EnumNameOp(stored->op());
        op.isConstant = stored->inputs()->size() == 0;
        for (const auto* name : *stored->inputs()) op.inputs.push_back(name->str());
    }
    return operators;
}

}  // namespace lowerdeck::ethos_u
