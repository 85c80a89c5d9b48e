// Runs EthosUBackend delegates by executing their commands.

#include <executorch/runtime/backend/interface.h>
#include <executorch/runtime/platform/log.h>

#include <charconv>
#include <list>
#include <string>

#include "device_connectors/runner/plugins/ethos_u/npu/delegate.h"

namespace lowerdeck::npu {
namespace {

namespace et = executorch::runtime;

ConstMemory memoryOf(const et::FreeableBuffer& buffer) {
    return {static_cast<const std::byte*>(buffer.data()), buffer.size()};
}

std::optional<std::size_t> fastScratchOf(et::ArrayRef<et::CompileSpec> specs) {
    for (const et::CompileSpec& spec : specs) {
        if (std::string_view(spec.key) != "fast_scratch_bytes") continue;
        const auto* text = static_cast<const char*>(spec.value.buffer);
        std::size_t bytes = 0;
        std::from_chars(text, text + spec.value.nbytes, bytes);
        return bytes;
    }
    return {};
}

struct Loaded {
    Loaded(et::BackendInitContext& context, const et::FreeableBuffer& payload,
           et::ArrayRef<et::CompileSpec> specs)
        : delegate(memoryOf(payload), fastScratchOf(specs),
                   [&](std::string_view key) { return load(context.get_named_data_map(), key); }) {}

    ConstMemory load(const et::NamedDataMap* map, std::string_view key) {
        if (map == nullptr) throw Fault("a block of the payload is in a separate file");
        et::Result<et::FreeableBuffer> data = map->get_data(key);
        if (!data.ok()) throw Fault("a block of the payload is missing");
        return memoryOf(blocks.emplace_back(std::move(*data)));
    }

    void run(et::Span<et::EValue*> arguments) {
        if (arguments.size() != delegate.inputs.size() + delegate.outputs.size())
            throw Fault("the payload has another number of tensors than its call");
        auto* next = arguments.begin();
        const auto nextLike = [&](Memory place) {
            const et::EValue& value = **next++;
            if (!value.isTensor() || value.toTensor().nbytes() != place.size())
                throw Fault("a tensor has another size in the payload than in the program");
            return value.toTensor().mutable_data_ptr();
        };
        for (const Memory input : delegate.inputs)
            std::memcpy(input.data(), nextLike(input), input.size());
        delegate.run();
        for (const Memory output : delegate.outputs)
            std::memcpy(nextLike(output), output.data(), output.size());
    }

    std::list<et::FreeableBuffer> blocks;
    Delegate delegate;
};

et::Error failure(const Fault& fault) {
    ET_LOG(Error, "the Ethos-U simulator stopped: %s", fault.what());
    return et::Error::InvalidProgram;
}

class Simulator final : public et::BackendInterface {
public:
    [[nodiscard]] bool is_available() const override { return true; }

    et::Result<et::DelegateHandle*> init(et::BackendInitContext& context,
                                         et::FreeableBuffer* payload,
                                         et::ArrayRef<et::CompileSpec> specs) const override try {
        return std::make_unique<Loaded>(context, *payload, specs).release();
    } catch (const Fault& fault) {
        return failure(fault);
    }

    et::Error execute(et::BackendExecutionContext& /*context*/, et::DelegateHandle* handle,
                      et::Span<et::EValue*> arguments) const override try {
        static_cast<Loaded*>(handle)->run(arguments);
        return et::Error::Ok;
    } catch (const Fault& fault) {
        return failure(fault);
    }

    void destroy(et::DelegateHandle* handle) const override { delete static_cast<Loaded*>(handle); }
};

Simulator backend;
[[maybe_unused]] const et::Error registered = et::register_backend({"EthosUBackend", &backend});

}  // namespace
}  // namespace lowerdeck::npu
