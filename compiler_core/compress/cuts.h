#pragma once

#include "compiler_core/compress/sensitivity.h"
#include "compiler_core/compress/structure.h"

namespace lowerdeck {

/// What each part of a model costs, in any one unit.
struct PartCosts {
    std::vector<double> nodes;   // which shrinks with its channels
    std::vector<double> sparse;  // that 2:4 sparsity saves; 0 where it saves nothing
    /// Of writing and reading one element more. Infinite where a second layer is no gain.
    double perElement = 0;
};

/// The ways to make a model cheaper, each with the noise that it is predicted to add.
class Cuts {
public:
    static Result<Cuts> create(const Graph& graph, const Sensitivities& sensitivities,
                               const PartCosts& costs, const Progress& progress);

    /// Those that save the most for this much noise over the outputs' signal: of sparsity, or else
    /// of
    /// the other kinds, whose noise is not predicted alike.
    [[nodiscard]] Structure within(double noise, bool sparse) const;

    enum class Kind : std::uint8_t { Prune, LowRank, Sparse };

    struct Depth {
        std::int64_t size = 0;  // the channels or the rank that stay
        double noise = 0;
        double saving = 0;
    };

    struct Cut {
        Kind kind{};
        ValueIds writers;
        ValueIds readers;
        Shape channels;  // for pruning, the most needed first
        std::vector<Depth> depths;
    };

private:
    /// Each cut as deep as pays where noise has this price. A layer takes one kind of cut.
    [[nodiscard]] std::vector<std::pair<const Cut*, Depth>> at(double price, bool sparse) const;

    std::vector<Cut> cuts_;
};

}  // namespace lowerdeck
