#include "compiler_core/data/class_layout.h"

namespace lowerdeck {

std::optional<ClassLayout> classLayoutOf(const TensorType& output) {
    const Shape& shape = output.shape;
    if (output.logicalDType() != DType::Float32 || elementCount(shape) < 2) return {};
    if (shape.size() == 1) return ClassLayout{.classes = shape[0]};
    if ((shape.size() != 2 && shape.size() != 4) || shape[1] < 2) return {};
    return ClassLayout{shape[0], shape[1], elementCount(shape) / shape[0] / shape[1]};
}

}  // namespace lowerdeck
