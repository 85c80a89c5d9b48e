#pragma once

#include "compiler_core/import/builder/graph_builder.h"

namespace lowerdeck::importing {

/// Entry i of the result lies at `step * i + start` in the input.
struct ResampledAxis {
    std::int64_t size = 0;
    double step = 1;
    double start = 0;
    double blur = 1;  // how many times wider the filter is, against aliasing

    static ResampledAxis byCentres(std::int64_t size, double step) {
        return {size, step, (step - 1) / 2};
    }
    static ResampledAxis byCorners(std::int64_t from, std::int64_t to) {
        return {to, to > 1 ? static_cast<double>(from - 1) / static_cast<double>(to - 1) : 0};
    }
};

struct Resampling {
    enum class Filter : std::uint8_t { Floor, Ceil, HalfDown, HalfUp, Linear, Cubic };

    Filter filter = Filter::Linear;
    std::map<std::int64_t, ResampledAxis> axes;
    double cubicA = -0.75;
    bool excludesOutside = false;  // or else the edge is repeated
};

/// One Resize where PyTorch has the same rule; otherwise a pick or a matrix product for each axis.
Value resampled(GraphBuilder& graph, Value value, const Resampling& how);

}  // namespace lowerdeck::importing
