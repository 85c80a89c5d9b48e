#include "compiler_core/backends/neutron/source_reader.h"

#include <algorithm>

#include "compiler_core/backends/neutron/tflite_reader.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::neutron {

Result<std::vector<SourceOperator>> readSource(const VendorInput& source) {
    const TfliteFile file = LD_TRY(readTflite(Bytes::join(source.pieces)));
    const auto writerOf = [](const FileTensor& tensor) {
        return SourceOperator{{}, {}, tensor.name, tensor.shape, lowered(tensor.type)};
    };
    std::vector<SourceOperator> operators;
    std::ranges::transform(file.inputs, std::back_inserter(operators), writerOf);
    for (const FileOperator& stored : file.operators) {
        SourceOperator& op = operators.emplace_back(writerOf(stored.outputs.at(0)));
        op.op = stored.code;
        for (const FileTensor& input : stored.inputs) op.inputs.push_back(input.name);
    }
    return operators;
}

}  // namespace lowerdeck::neutron
