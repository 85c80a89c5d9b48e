// Runs TOSABackend delegates with Arm's TOSA reference model.

#include <executorch/runtime/backend/interface.h>
#include <executorch/runtime/platform/log.h>
#include <model_runner.h>

#include <memory>

namespace lowerdeck::runner {
namespace {

namespace et = executorch::runtime;

std::uint8_t* bytesOf(const executorch::aten::Tensor& tensor) {
    return static_cast<std::uint8_t*>(tensor.mutable_data_ptr());
}

et::Error failure(const char* reason) {
    ET_LOG(Error, "the TOSA reference model %s", reason);
    return et::Error::Internal;
}

et::Error run(tosa::TosaSerializationHandler& graph, et::Span<et::EValue*> arguments) {
    tosa::TosaSerializationBasicBlock& block = *graph.GetMainRegion()->GetBlocks().front();
    if (arguments.size() != block.GetInputs().size() + block.GetOutputs().size())
        return failure("was given another number of tensors than its graph has");
    TosaReference::IModelRunner runner;  // each takes one set of inputs only
    if (runner.initialize(graph) != GraphStatus::TOSA_VALID) return failure("refuses the graph");
    auto* next = arguments.begin();
    for (const std::string& name : block.GetInputs()) {
        const auto& tensor = (*next++)->toTensor();
        if (runner.setInput(name, bytesOf(tensor), tensor.nbytes()) != 0)
            return failure("refuses an input");
    }
    const GraphStatus status = runner.run();
    if (status == GraphStatus::TOSA_UNPREDICTABLE)
        return failure("met a value for which TOSA defines no result, such as an overflow");
    if (status != GraphStatus::TOSA_VALID) return failure("refuses an operator");
    for (const std::string& name : block.GetOutputs()) {
        const auto& tensor = (*next++)->toTensor();
        if (runner.getOutput(name, bytesOf(tensor), tensor.nbytes()) != 0)
            return failure("gave an output of another size than the program's");
    }
    return et::Error::Ok;
}

class ReferenceModel final : public et::BackendInterface {
public:
    [[nodiscard]] bool is_available() const override { return true; }

    et::Result<et::DelegateHandle*> init(et::BackendInitContext& /*context*/,
                                         et::FreeableBuffer* payload,
                                         et::ArrayRef<et::CompileSpec> /*specs*/) const override {
        auto graph = std::make_unique<tosa::TosaSerializationHandler>();
        const auto* bytes = static_cast<const std::uint8_t*>(payload->data());
        if (graph->DeserializeFlatbufferBinary(bytes, payload->size()) != tosa::TOSA_OK ||
            graph->GetMainRegion() == nullptr || graph->GetMainRegion()->GetBlocks().empty()) {
            return failure("cannot read the graph");
        }
        return graph.release();
    }

    et::Error execute(et::BackendExecutionContext& /*context*/, et::DelegateHandle* handle,
                      et::Span<et::EValue*> arguments) const override {
        return run(*static_cast<tosa::TosaSerializationHandler*>(handle), arguments);
    }

    void destroy(et::DelegateHandle* handle) const override {
        delete static_cast<tosa::TosaSerializationHandler*>(handle);
    }
};

ReferenceModel backend;
[[maybe_unused]] const et::Error registered = et::register_backend({"TOSABackend", &backend});

}  // namespace
}  // namespace lowerdeck::runner
