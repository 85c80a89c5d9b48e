#pragma once

#include <stop_token>
#include <unordered_map>

#include "views/graph/dot_layout.h"

namespace lowerdeck::views {

/// Lays out flows of any length in linear time. It cuts them wherever a single box carries all
/// that flows, has dot lay out each piece, and stacks the pieces. A piece that repeats is laid out
/// once. A very long edge runs in a lane along the margin.
class FlowArranger {
public:
    explicit FlowArranger(std::stop_token stop) : stop_(std::move(stop)) {}

    /// The edges must be in the order of their readers.
    Result<FlowLayout> layOut(const Flow& flow);

private:
    struct FlowHash {
        std::size_t operator()(const Flow& flow) const;
    };

    Result<const FlowLayout*> layOutPiece(const Flow& piece);

    std::stop_token stop_;
    std::unordered_map<Flow, FlowLayout, FlowHash> pieces_;
};

}  // namespace lowerdeck::views
