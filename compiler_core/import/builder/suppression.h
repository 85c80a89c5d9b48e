#pragma once

#include "compiler_core/import/builder/variables.h"

namespace lowerdeck::importing {

/// torchvision's `nms`, with a fixed number of places for the indices that it keeps. A place that
/// stays empty holds -1, and selects zeros.
class Suppression {
public:
    Suppression(GraphBuilder& builder, Variables& variables)
        : builder_(builder), variables_(variables) {}

    Operand keep(Operand boxes, Operand scores, double maxIou);
    /// Nothing for a call that reads no kept indices.
    std::optional<Operands> run(const AtenCall& call);

private:
    /// One place of the result. Both have one element.
    struct Place {
        Value index;
        Value isFilled;
    };
    using Places = std::vector<Place>;

    Operand declare(Places places);
    /// The indices, with `filler` in the empty places.
    Value indicesOf(const Places& places, std::int64_t filler);
    Value rowsAt(Value table, const Places& places);

    GraphBuilder& builder_;
    Variables& variables_;
    std::map<std::size_t, Places> kept_;  // by variable
};

}  // namespace lowerdeck::importing
