#include "compiler_core/backends/neutron/tflite_reader.h"

#include <tflite/tflite_generated.h>

#include <algorithm>

#include "compiler_core/backends/neutron/backend.h"
#include "compiler_core/base/text.h"
#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck::neutron {
namespace {

std::string codeOf(const tflite::OperatorCode& stored) {
    const int number = std::max<int>(stored.short_code(), static_cast<int>(stored.code()));
    const auto code = static_cast<tflite::Code>(number);
    if (code == tflite::Code::CUSTOM) return textOf(stored.custom_code());
    const std::string name = EnumNameCode(code);
    return name.empty() ? fmt::format("TFLite operator {}", number) : name;
}

Result<std::vector<FileTensor>> tensorsOf(const Bytes& file, const tflite::Model& model,
                                          const tflite::Subgraph& subgraph) {
    const auto buffers = itemsOf(model.buffers());
    std::vector<FileTensor> tensors;
    for (const tflite::Tensor* stored : itemsOf(subgraph.tensors())) {
        FileTensor& tensor = tensors.emplace_back(
            FileTensor{textOf(stored->name()), EnumNameTensorType(stored->type()),
                       numbersOf<std::int64_t>(stored->shape())});
        if (stored->buffer() == 0 && buffers.empty()) continue;
        if (stored->buffer() >= buffers.size())
            return fail("its buffer {} does not exist", stored->buffer());
        if (const auto* data = buffers[stored->buffer()]->data()) {
            tensor.data = file.slice(reinterpret_cast<const std::byte*>(data->data()) - file.data(),
                                     data->size());
        }
    }
    return tensors;
}

Result<std::vector<FileTensor>> pick(const std::vector<FileTensor>& tensors,
                                     const flatbuffers::Vector<std::int32_t>* indices) {
    std::vector<FileTensor> picked;
    for (const std::int32_t index : itemsOf(indices)) {
        if (index == -1) continue;  // an optional input that is left out
        if (index < 0 || index >= std::ssize(tensors))
            return fail("its tensor {} does not exist", index);
        picked.push_back(tensors[index]);
    }
    return picked;
}

}  // namespace

Result<TfliteFile> readTflite(const Bytes& file) {
    const Bytes bytes = aligned(file, sizeof(std::int64_t));
    const auto* model = verifiedRoot<tflite::Model>(bytes);
    if (model == nullptr || !hasMagic(bytes, sizeof(flatbuffers::uoffset_t), "TFL3"))
        return fail("it is not a TFLite file");
    const auto subgraphs = itemsOf(model->subgraphs());
    if (subgraphs.size() != 1) return fail("it has {} subgraphs, and not one", subgraphs.size());
    const tflite::Subgraph& subgraph = *subgraphs[0];
    const std::vector<FileTensor> tensors = LD_TRY(tensorsOf(bytes, *model, subgraph));
    const auto codes = itemsOf(model->codes());

    TfliteFile read;
    read.inputs = LD_TRY(pick(tensors, subgraph.inputs()));
    read.outputs = LD_TRY(pick(tensors, subgraph.outputs()));
    for (const tflite::Operator* stored : itemsOf(subgraph.operators())) {
        if (stored->code_index() >= codes.size())
            return fail("its operator code {} does not exist", stored->code_index());
        FileOperator& op = read.operators.emplace_back();
        op.code = codeOf(*codes[stored->code_index()]);
        op.inputs = LD_TRY(pick(tensors, stored->inputs()));
        op.outputs = LD_TRY(pick(tensors, stored->outputs()));
    }
    return read;
}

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
