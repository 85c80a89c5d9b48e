#pragma once

#include <span>

#include "compiler_core/ir/graph.h"

namespace lowerdeck {

/// A layer as a matrix product. Each position of its result reads one row of input values for each
/// group, in the order of one output channel's weights.
class LayerRows {
public:
    LayerRows(const Graph& graph, ValueId layer);

    [[nodiscard]] std::int64_t positions() const { return positions_; }
    [[nodiscard]] std::int64_t groups() const { return groups_; }
    [[nodiscard]] std::int64_t outputs() const { return weights_[0]; }
    /// Of one group's row.
    [[nodiscard]] std::int64_t width() const { return width_; }

    /// Writes the rows of all groups, one after the other.
    void gather(const Tensor& input, std::int64_t position, std::span<float> rows) const;
    /// Writes the channels at one position of a tensor that has the result's shape.
    void gatherChannels(const Tensor& tensor, std::int64_t position, std::span<float> row) const;

private:
    /// The input coordinate that a tap reads along one axis; negative in the padding.
    [[nodiscard]] std::int64_t source(std::size_t axis, std::int64_t output,
                                      std::int64_t tap) const;

    Op op_;
    Shape input_;
    Shape output_;
    Shape weights_;
    std::int64_t groups_;
    std::int64_t width_;
    std::int64_t positions_;
};

}  // namespace lowerdeck
