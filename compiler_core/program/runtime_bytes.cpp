#include "compiler_core/program/runtime_bytes.h"

#include "compiler_core/program/container.h"
#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck {
namespace {

namespace et = executorch_flatbuffer;

template <typename Vector>
std::size_t lengthOf(const Vector* vector) {
    return vector != nullptr ? vector->size() : 0;
}

/// Besides the EValue itself. `pointer` is the size of one.
std::size_t payloadBytes(const et::EValue& value, std::size_t pointer) {
    const std::size_t boxedList = 3 * pointer;
    if (const et::Tensor* tensor = value.val_as_Tensor()) {
        const std::size_t rank = lengthOf(tensor->sizes());
        const bool isStatic = tensor->shape_dynamism() == et::TensorShapeDynamism::STATIC;
        // Its TensorImpl and strides, and if they may change, its sizes and dim order.
        return 8 * pointer + alignUp((isStatic ? 4 : 9) * rank, pointer);
    }
    if (const auto* list = value.val_as_IntList())
        return boxedList + 4 + (pointer + sizeof(std::int64_t)) * lengthOf(list->items());
    if (const auto* list = value.val_as_TensorList())
        return boxedList + 2 * pointer * lengthOf(list->items());
    if (const auto* list = value.val_as_OptionalTensorList())
        return boxedList + 3 * pointer * lengthOf(list->items());
    const bool isScalar = value.val_type() <= et::KernelTypes::Double;
    return isScalar ? 0 : 2 * pointer;
}

std::size_t loadedBytes(const et::ExecutionPlan& method, std::size_t pointer) {
    constexpr std::size_t perValue = 16;
    constexpr std::size_t perDelegate = 128;
    constexpr std::size_t perPort = 32;  // its alignment, and a runner's note of it
    std::size_t bytes = perPort * (lengthOf(method.inputs()) + lengthOf(method.outputs()));
    for (const et::EValue* value : itemsOf(method.values()))
        bytes += perValue + payloadBytes(*value, pointer);
    for (const et::BackendDelegate* delegate : itemsOf(method.delegates()))
        bytes += perDelegate + 3 * pointer * lengthOf(delegate->compile_specs());
    for (const et::Chain* chain : itemsOf(method.chains())) {
        for (const et::Instruction* instruction : itemsOf(chain->instructions())) {
            bytes += 3 * pointer;  // its function, and the span of its arguments
            if (const auto* call = instruction->instr_args_as_KernelCall())
                bytes += pointer * lengthOf(call->args());
            if (const auto* call = instruction->instr_args_as_DelegateCall())
                bytes += pointer * lengthOf(call->args());
        }
    }
    return bytes;
}

}  // namespace

RuntimeBytes runtimeBytesOf(const et::ExecutionPlan& method) {
    return {loadedBytes(method, 4), loadedBytes(method, 8)};
}

}  // namespace lowerdeck
