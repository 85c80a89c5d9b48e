#include <nlohmann/json.hpp>

#include "compiler_core/backends/qnn/request.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::qnn {

Result<std::vector<SourceOperator>> readSource(const VendorInput& source) {
    // The request's second piece is its JSON; see writeRequest.
    const auto request = nlohmann::json::parse(source.pieces.at(1).text());
    const nlohmann::json& tensors = request.at("tensors");
    const auto writerOf = [&](std::size_t index) {
        const nlohmann::json& tensor = tensors.at(index);
        return SourceOperator{.output = std::to_string(index),
                              .shape = tensor.at("dims").get<Shape>(),
                              .dtype = lowered(tensor.at("type").get<std::string>())};
    };
    std::vector<SourceOperator> operators;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        if (tensors[index].at("kind") == "APP_WRITE") operators.push_back(writerOf(index));
    }
    for (const nlohmann::json& stored : request.at("operators")) {
        SourceOperator& op = operators.emplace_back(writerOf(stored.at("output")));
        op.op = stored.at("type");
        for (const std::size_t input : stored.at("inputs"))
            op.inputs.push_back(std::to_string(input));
    }
    return operators;
}

}  // namespace lowerdeck::qnn
