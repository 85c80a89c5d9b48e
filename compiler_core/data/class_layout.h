#pragma once

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// How a label indexes an output of class scores: element [row][class][pixel] of the output goes
/// with element [row][pixel] of the label.
struct ClassLayout {
    std::int64_t rows = 1;
    std::int64_t classes = 0;
    std::int64_t pixels = 1;
};

/// None unless the output is [rows, classes] or [rows, classes, height, width], or just classes.
std::optional<ClassLayout> classLayoutOf(const TensorType& output);

/// Whether an unlabelled row of this many values is an embedding. Few classifiers have such sizes.
constexpr bool isEmbeddingSize(std::int64_t values) {
    return values >= 64 && values % 32 == 0;
}

}  // namespace lowerdeck
