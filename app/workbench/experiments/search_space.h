#pragma once

#include "compiler_core/builder/builder.h"
#include "compiler_core/diagnose/ranking.h"

namespace lowerdeck {

/// One choice for each layer of a SearchSpace, and one for the program's inputs and outputs.
struct SearchPoint {
    std::vector<NodeSettings> layers;
    DimOrder order = DimOrder::Contiguous;
    std::optional<TunedWeights> tuned;  // in place of the start's
    double addedNoise = 0;              // by compression
};

/// A step from one point to another.
struct SearchMove {
    std::vector<std::pair<std::size_t, NodeSettings>> changes;
    bool flipsOrder = false;

    [[nodiscard]] SearchPoint from(SearchPoint point) const;
};

/// The recipes that a search may try. A layer is a ranked node, with what is fused into it and what
/// only moves its result.
class SearchSpace {
public:
    /// `build` is all int8, but for its own rules, and the ranking is of its plan.
    SearchSpace(const Build& build, const Ranking& ranking);

    [[nodiscard]] std::size_t size() const { return layers_.size(); }
    /// The target's, and float.
    [[nodiscard]] const std::vector<QuantScheme>& precisions() const { return precisions_; }

    [[nodiscard]] SearchPoint uniform(QuantScheme precision) const;
    /// With its `count` most sensitive layers in at least this precision.
    [[nodiscard]] SearchPoint raised(SearchPoint point, std::size_t count, QuantScheme to) const;
    /// The most promising first.
    [[nodiscard]] std::vector<SearchMove> movesFrom(const SearchPoint& point) const;

    [[nodiscard]] Recipe recipeAt(const SearchPoint& point) const;
    /// At the outputs, as the ranking predicts it.
    [[nodiscard]] double noiseAt(const SearchPoint& point) const;

private:
    struct Member {
        Origins origins;
        double noise = 0;
        bool opens = false;   // what runs before it is no layer on the same back end
        bool closes = false;  // nor what runs after it
    };

    void addChanges(std::vector<SearchMove>& moves, const SearchPoint& point, std::size_t first,
                    std::size_t end) const;
    void addSwaps(std::vector<SearchMove>& moves, const SearchPoint& point) const;

    Recipe start_;
    std::vector<QuantScheme> precisions_;
    std::vector<NodeSettings> choices_;
    std::vector<Member> layers_;        // in the graph's order
    std::vector<std::size_t> byNoise_;  // the most sensitive first
};

/// A rough share of a layer's int8 noise that is left in this precision.
double noiseLeftIn(QuantScheme precision);

}  // namespace lowerdeck
