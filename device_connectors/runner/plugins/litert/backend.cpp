// A delegate whose payload is a .tflite file. Its arguments lie in memory as the file's tensors do.

#include <executorch/runtime/backend/interface.h>

#include <stdexcept>

#include "device_connectors/runner/plugins/litert/interpreter.h"

namespace lowerdeck::litert {
namespace {

namespace et = executorch::runtime;

class LiteRtBackend final : public et::BackendInterface {
public:
    [[nodiscard]] bool is_available() const override { return true; }

    et::Result<et::DelegateHandle*> init(et::BackendInitContext& /*context*/,
                                         et::FreeableBuffer* payload,
                                         et::ArrayRef<et::CompileSpec> /*specs*/) const override {
        try {
            return new Interpreter(
                {static_cast<const std::byte*>(payload->data()), payload->size()});
        } catch (const std::exception& failure) {
            ET_LOG(Error, "LiteRT cannot load a partition: %s", failure.what());
            return et::Error::DelegateInvalidCompatibility;
        }
    }

    et::Error execute(et::BackendExecutionContext& /*context*/, et::DelegateHandle* handle,
                      et::Span<et::EValue*> arguments) const override {
        try {
            std::vector<std::span<std::byte>> tensors;
            for (const et::EValue* argument : arguments) {
                if (!argument->isTensor()) throw std::runtime_error("an argument is not a tensor");
                const auto& tensor = argument->toTensor();
                tensors.emplace_back(tensor.mutable_data_ptr<std::byte>(), tensor.nbytes());
            }
            static_cast<Interpreter*>(handle)->run(tensors);
            return et::Error::Ok;
        } catch (const std::exception& failure) {
            ET_LOG(Error, "LiteRT cannot run a partition: %s", failure.what());
            return et::Error::Internal;
        }
    }

    void destroy(et::DelegateHandle* handle) const override {
        delete static_cast<Interpreter*>(handle);
    }
};

LiteRtBackend backend;
[[maybe_unused]] const et::Error registered = et::register_backend({"LiteRtBackend", &backend});

}  // namespace
}  // namespace lowerdeck::litert
