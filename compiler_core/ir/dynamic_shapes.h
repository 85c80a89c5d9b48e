#pragma once

#include <functional>
#include "compiler_core/ir/graph.h"
#include "compiler_core/ir/types/size.h"

// Graphs have static shapes. A model with dynamic ones is imported and compiled at a few sizes side
// by side, and what differs between them becomes arithmetic on the inputs' sizes.

namespace lowerdeck {

struct DynamicShapes {
    static constexpr std::size_t example = 0;
    static constexpr std::size_t greatest = 1;

    InputShapes least;
    /// The example's, the greatest, and enough others to tell all of `sizes` apart.
    std::vector<InputShapes> probes;
    /// One for each probe. They have the same nodes with the same keys, and the same constants.
    std::vector<Graph> graphs;
    std::vector<Size> sizes;          // that the export gives its tensors
    std::vector<InputShapes> trials;  // many more, on which two formulas must agree to be one
    /// Imports the model at other sizes. Any thread may call it.
    std::function<Result<Graph>(const InputShapes&)> graphAt;

    /// The formula that has these values at the probes: a product of `sizes`, scaled and shifted.
    /// None if there is none, or if several disagree elsewhere.
    [[nodiscard]] std::optional<Size> formulaFor(const Shape& values) const;
    /// Adds the example's shapes for inputs that the program does not have.
    [[nodiscard]] InputShapes completed(InputShapes inputs) const;
    /// A formula for each dimension of each output.
    [[nodiscard]] Result<std::vector<std::vector<Size>>> outputSizes() const;
};

/// The shape at the greatest probe, if the shapes at the probes differ. Fails if another exceeds
/// it.
Result<std::optional<Shape>> upperBound(std::span<const Shape> shapes);

/// Fails unless the two differ only in shapes, in attributes and in nothing that is stored.
Result<void> requireAlike(const Graph& graph, const Graph& other);

/// Makes graphs of the probes alike. A constant that depends on the sizes, such as a table of
/// positions, becomes a part of the greatest.
Result<std::vector<Graph>> alignProbes(std::span<const Graph> graphs, const Origins& origins);

}  // namespace lowerdeck
