#pragma once

#include <optional>
#include <vector>

#include "compiler_core/import/builder/graph_builder.h"

namespace lowerdeck::importing {

/// Makes PyTorch's tensors, which can be written to and can share memory, into values, which
/// cannot. A write to a view is folded into the tensor that it views, and every other view of that
/// tensor is taken again when it is next read. Operands here are variables.
class Variables {
public:
    explicit Variables(GraphBuilder& builder) : builder_(builder) {}

    Operand declare(Value value);
    /// Only strides decide whether a reshape shares memory. These need only be in the right order.
    void orderLike(Operand variable, const Shape& strides);
    Value read(Operand variable);
    void write(Operand variable, Value value);
    /// Runs any operator, in-place and out variants included, and returns its results.
    Operands run(const AtenCall& call);

private:
    struct View {
        AtenCall call;  // its first tensor is the tensor viewed
        std::size_t result = 0;
    };
    struct Variable {
        Value value;
        Shape strides;
        Operand base;             // the variable that owns the memory; itself unless it is a view
        std::size_t version = 0;  // how often the base had been written when `value` was taken
        std::optional<View> view;
    };

    Values compute(AtenCall call);
    /// as_strided speaks of memory, which matches the values only for a whole, contiguous tensor.
    void requirePlainMemory(const AtenCall& call) const;
    Operands runFunctional(const AtenCall& call, const Schema& schema);
    Operands runWriting(const AtenCall& call, const Schema& schema);
    /// The viewed tensor with `value` in the place of the view.
    Value scatter(const View& view, Value value);

    GraphBuilder& builder_;
    std::vector<Variable> variables_;
};

/// Imports the calls of a decomposition, given the values that were passed to it.
Values replay(GraphBuilder& builder, const Decomposition& decomposition, const Values& passed);

}  // namespace lowerdeck::importing
