// Lets run-partition run a .pte on the stock runtime, with the delegates that it has loaded.

#include <executorch/extension/data_loader/buffer_data_loader.h>
#include <executorch/extension/module/module.h>
#include <executorch/extension/tensor/tensor_ptr.h>

#include <algorithm>

#include "device_connectors/runner/plugins/entry.h"

namespace lowerdeck::runner {

Outcome lowerdeckRunPartition(std::span<const std::byte> file,
                              std::span<const std::span<std::byte>> tensors) {
    namespace et = executorch::extension;
    // A process runs one program, and its delegates must not be freed after their libraries.
    static auto& module =
        *new et::Module(std::make_unique<et::BufferDataLoader>(file.data(), file.size()));
    const auto method = module.method_meta("forward");
    if (!method.ok()) return Outcome::Refused;
    std::vector<et::TensorPtr> held;
    std::vector<executorch::runtime::EValue> inputs;
    for (std::size_t index = 0; index < method->num_inputs(); ++index) {
        const auto type = *method->input_tensor_meta(index);
        held.push_back(et::make_tensor_ptr(
            {type.sizes().begin(), type.sizes().end()}, tensors[index].data(),
            {type.dim_order().begin(), type.dim_order().end()}, {}, type.scalar_type()));
        inputs.emplace_back(*held.back());
    }
    const auto outputs = module.forward(inputs);
    if (!outputs.ok()) return Outcome::Refused;
    auto next = tensors.subspan(inputs.size()).begin();
    for (const executorch::runtime::EValue& output : *outputs) {
        const std::span<std::byte> place = *next++;
        std::copy_n(static_cast<const std::byte*>(output.toTensor().const_data_ptr()), place.size(),
                    place.begin());
    }
    return Outcome::Computed;
}

}  // namespace lowerdeck::runner
