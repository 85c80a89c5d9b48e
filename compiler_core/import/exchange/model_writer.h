#pragma once

#include <functional>
#include <set>

#include "compiler_core/import/rules/rules.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck::importing {

/// An input as a file declares it. A size that may vary has a symbol, which may be empty.
struct DeclaredInput {
    std::string name;
    Shape shape;
    std::map<std::size_t, std::string> symbols;
};

/// Makes a model of a TFLite or ONNX graph. A node that cannot be imported becomes a generic one,
/// so that the graph can still be viewed.
class ModelWriter {
public:
    GraphBuilder& graph() { return builder_; }
    void note(Message message) { model_.notes.push_back(std::move(message)); }

    /// The shapes as requested, or as another input's request implies, or as declared.
    std::vector<Shape> pin(const std::vector<DeclaredInput>& inputs,
                           const std::map<std::string, Shape>& requested);
    Value addInput(const std::string& name, DType dtype, const Shape& shape);

    /// Nodes that are added from now on have this origin, under a name that no other has.
    void begin(Origin origin);
    /// Says that the node has no rule. `attempt` then tries none.
    void refuseOperator();
    /// The rule's results; or, if it refuses, stand-ins of the types that the file declares.
    Values attempt(const std::function<Values()>& rule, const Values& inputs,
                   const std::vector<std::optional<TensorType>>& declared);

    [[nodiscard]] bool hasRefused() const { return !refusals_.empty(); }

    Model finish(const Values& outputs) &&;

private:
    Values standIn(const OriginPtr& origin, const Values& inputs,
                   const std::vector<std::optional<TensorType>>& declared);

    GraphBuilder builder_{findRule};
    Model model_;
    std::map<std::string, int> names_;
    std::map<const Origin*, Error> refusals_;
    std::set<std::size_t> untyped_;  // stand-ins whose types are made up
    bool guessedSizes_ = false;
};

/// A refusal of one of an operator's forms, such as "the mode 'wrap'".
Refused unsupported(const std::string& what);

}  // namespace lowerdeck::importing
