// Stands in for NXP's runtime and NPU. It finds everything in a payload by the runtime's rules, and
// shares no code with the writer. The stand-in converter's "weights" are the .tflite file, and its
// "kernels" say which of that file's tensors each input and output of the NPU is.

#include <executorch/runtime/backend/interface.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "device_connectors/runner/plugins/litert/interpreter.h"

namespace {

namespace et = executorch::runtime;

void require(bool condition, const char* complaint) {
    if (!condition) throw std::runtime_error(complaint);
}

std::size_t padded(std::size_t size) {
    return (size + 15) / 16 * 16;
}

class Npu {
public:
    explicit Npu(const std::uint8_t* payload)
        : inputs_(payload[0]),
          ports_(inputs_ + payload[1]),
          inputArguments_(payload[2]),
          flags_(payload + 3),
          map_(flags_ + ports_) {
        require(reinterpret_cast<std::uintptr_t>(payload) % 16 == 0, "the payload is misaligned");
        const std::uint8_t* microcode = payload + padded(4 + 2 * ports_);
        const auto* words = reinterpret_cast<const std::uint32_t*>(microcode);
        const int version = map_[ports_];
        require(words[0] == 0x64434D6E && version <= 1, "the microcode is not valid");
        const std::uint32_t* counts = words + (version == 0 ? 11 : 13);
        require(counts[0] == payload[0] && counts[1] == payload[1], "the counts disagree");
        const std::uint8_t* weights = microcode + padded(words[6]);
        kernels_ = weights + padded(words[7]);
        model_ = std::make_unique<lowerdeck::litert::Interpreter>(
            std::as_bytes(std::span(weights, words[7])));
    }

    void run(et::Span<et::EValue*> arguments) {
        require(arguments.size() == inputArguments_ + ports_ - inputs_, "arguments are missing");
        std::vector<std::span<std::byte>> tensors(ports_);
        for (std::size_t port = 0; port < ports_; ++port) {
            const bool isInput = port < inputs_;
            const auto& tensor =
                arguments[map_[port] + (isInput ? 0 : inputArguments_)]->toTensor();
            const bool contiguous = std::ranges::is_sorted(tensor.dim_order());
            const auto rank = tensor.dim();
            if (flags_[port] != 0 && (rank < 3 || tensor.size(rank - 3) != 1)) {
                // The runtime would transpose a contiguous one, which our graphs never need.
                require(!contiguous, "a contiguous argument is flagged as channels-last");
            } else {
                require(contiguous, "an argument must have the contiguous dim order");
            }
            tensors.at(kernels_[port] + (isInput ? 0 : inputs_)) = {
                tensor.mutable_data_ptr<std::byte>(), tensor.nbytes()};
        }
        model_->run(tensors);
    }

private:
    std::size_t inputs_;
    std::size_t ports_;
    std::size_t inputArguments_;
    const std::uint8_t* flags_;
    const std::uint8_t* map_;
    const std::uint8_t* kernels_ = nullptr;
    std::unique_ptr<lowerdeck::litert::Interpreter> model_;
};

class StandIn final : public et::BackendInterface {
public:
    [[nodiscard]] bool is_available() const override { return true; }

    et::Result<et::DelegateHandle*> init(et::BackendInitContext& /*context*/,
                                         et::FreeableBuffer* payload,
                                         et::ArrayRef<et::CompileSpec> /*specs*/) const override {
        try {
            return new Npu(static_cast<const std::uint8_t*>(payload->data()));
        } catch (const std::exception& failure) {
            ET_LOG(Error, "%s", failure.what());
            return et::Error::InvalidProgram;
        }
    }

    et::Error execute(et::BackendExecutionContext& /*context*/, et::DelegateHandle* handle,
                      et::Span<et::EValue*> arguments) const override {
        try {
            static_cast<Npu*>(handle)->run(arguments);
            return et::Error::Ok;
        } catch (const std::exception& failure) {
            ET_LOG(Error, "%s", failure.what());
            return et::Error::InvalidProgram;
        }
    }

    void destroy(et::DelegateHandle* handle) const override { delete static_cast<Npu*>(handle); }
};

StandIn standIn;
[[maybe_unused]] const et::Error registered = et::register_backend({"NeutronBackend", &standIn});

}  // namespace
