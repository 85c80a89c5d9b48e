// Runs TOSABackend delegates with Arm's TOSA reference model.

#include <executorch/runtime/backend/interface.h>
#include <executorch/runtime/platform/log.h>
#include <executorch/runtime/platform/runtime.h>
#include <model_runner.h>

#include <memory>

#include "device_connectors/runner/plugins/entry.h"

namespace lowerdeck::runner {
namespace {

namespace et = executorch::runtime;

using Graph = tosa::TosaSerializationHandler;

Outcome failure(const char* reason, Outcome outcome = Outcome::Refused) {
    ET_LOG(Error, "the TOSA reference model %s", reason);
    return outcome;
}

std::unique_ptr<Graph> load(const void* bytes, std::size_t size) {
    auto graph = std::make_unique<Graph>();
    if (graph->DeserializeFlatbufferBinary(static_cast<const std::uint8_t*>(bytes), size) ==
            tosa::TOSA_OK &&
        graph->GetMainRegion() != nullptr && !graph->GetMainRegion()->GetBlocks().empty())
        return graph;
    failure("cannot read the graph");
    return nullptr;
}

Outcome run(Graph& graph, std::span<const std::span<std::byte>> tensors) {
    tosa::TosaSerializationBasicBlock& block = *graph.GetMainRegion()->GetBlocks().front();
    if (tensors.size() != block.GetInputs().size() + block.GetOutputs().size())
        return failure("was given another number of tensors than its graph has");
    TosaReference::IModelRunner runner;  // each takes one set of inputs only
    if (runner.initialize(graph) != GraphStatus::TOSA_VALID) return failure("refuses the graph");
    auto next = tensors.begin();
    for (const std::string& name : block.GetInputs()) {
        const std::span<std::byte> tensor = *next++;
        if (runner.setInput(name, reinterpret_cast<std::uint8_t*>(tensor.data()), tensor.size()) !=
            0)
            return failure("refuses an input");
    }
    const GraphStatus status = runner.run();
    if (status == GraphStatus::TOSA_UNPREDICTABLE)
        return failure("met a value for which TOSA defines no result, such as an overflow",
                       Outcome::Undefined);
    if (status != GraphStatus::TOSA_VALID) return failure("refuses an operator");
    for (const std::string& name : block.GetOutputs()) {
        const std::span<std::byte> tensor = *next++;
        if (runner.getOutput(name, reinterpret_cast<std::uint8_t*>(tensor.data()), tensor.size()) !=
            0)
            return failure("gave an output of another size than the program's");
    }
    return Outcome::Computed;
}

class ReferenceModel final : public et::BackendInterface {
public:
    [[nodiscard]] bool is_available() const override { return true; }

    et::Result<et::DelegateHandle*> init(et::BackendInitContext& /*context*/,
                                         et::FreeableBuffer* payload,
                                         et::ArrayRef<et::CompileSpec> /*specs*/) const override {
        std::unique_ptr<Graph> graph = load(payload->data(), payload->size());
        if (!graph) return et::Error::Internal;
        return graph.release();
    }

    et::Error execute(et::BackendExecutionContext& /*context*/, et::DelegateHandle* handle,
                      et::Span<et::EValue*> arguments) const override {
        std::vector<std::span<std::byte>> tensors;
        for (const et::EValue* argument : arguments)
            tensors.emplace_back(static_cast<std::byte*>(argument->toTensor().mutable_data_ptr()),
                                 argument->toTensor().nbytes());
        return run(*static_cast<Graph*>(handle), tensors) == Outcome::Computed
                   ? et::Error::Ok
                   : et::Error::Internal;
    }

    void destroy(et::DelegateHandle* handle) const override { delete static_cast<Graph*>(handle); }
};

ReferenceModel backend;
[[maybe_unused]] const et::Error registered = et::register_backend({"TOSABackend", &backend});

}  // namespace

Outcome lowerdeckRunPartition(std::span<const std::byte> file,
                              std::span<const std::span<std::byte>> tensors) {
    et::runtime_init();
    const std::unique_ptr<Graph> graph = load(file.data(), file.size());
    return graph ? run(*graph, tensors) : Outcome::Refused;
}

}  // namespace lowerdeck::runner
