#pragma once

#include <functional>
#include "compiler_core/import/builder/variables.h"

namespace lowerdeck::importing {

/// Tensors, as variables, and plain numbers.
using Arguments = std::vector<Argument>;
/// Adds a subgraph's nodes once more, on these arguments.
using Body = std::function<Arguments(Arguments)>;

/// Turns branches and loops into straight-line code, which an NPU can run without leaving its
/// partition. Where the data decides, every alternative is computed and one result is selected.
class ControlFlow {
public:
    ControlFlow(GraphBuilder& builder, Variables& variables)
        : builder_(builder), variables_(variables) {}

    Arguments branch(const Argument& condition, const Body& ifTrue, const Body& ifFalse);
    /// Refuses a loop whose condition has no part that ends it whatever the data is.
    Arguments loop(const Body& condition, const Body& body, Arguments carried);
    /// Runs `body` on each entry of the sequences. Returns what it carries, and then its other
    /// results stacked.
    Arguments scan(const Body& body, Arguments carried, const Arguments& sequences);

    [[nodiscard]] bool dependsOnData() const { return dependsOnData_; }

private:
    Value truthOf(const Argument& condition);
    Arguments select(Value truth, const Arguments& ifTrue, const Arguments& ifFalse);

    GraphBuilder& builder_;
    Variables& variables_;
    bool dependsOnData_ = false;
};

}  // namespace lowerdeck::importing
