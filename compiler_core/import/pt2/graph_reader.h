#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler_core/import/builder/complex_numbers.h"
#include "compiler_core/import/builder/suppression.h"
#include "compiler_core/import/pt2/archive.h"

namespace lowerdeck::importing {

/// An exported node's name, kind, module and source line.
Origin originOf(const Json& node);

/// Runs the nodes of one exported graph. All of its functions throw Refused.
class GraphReader {
public:
    /// With `checkShapes`, each result must have the shape that the file records for it.
    GraphReader(const Json& graph, GraphBuilder& builder, Variables& variables, Origins& origins,
                bool checkShapes)
        : graph_(graph),
          builder_(builder),
          variables_(variables),
          origins_(origins),
          checkShapes_(checkShapes),
          shared_(std::make_shared<Shared>(builder, variables)) {}

    /// Gives a value to one of the graph's inputs, or to a node's output.
    void bind(const Json& name, const Argument& value);
    /// The same for a complex constant, whose parts lie along the last dimension of `pairs`.
    void bindComplex(const Json& name, Value pairs);
    /// The same for a tensor subclass, of which the graph may read only the tensors inside.
    void bindSubclass(const std::string& name, const std::map<std::string, Tensor>& inner);
    /// Returns the graph's outputs, with tensors as variables.
    std::vector<Argument> run();
    [[nodiscard]] const std::vector<Message>& notes() const { return shared_->notes; }

private:
    /// What the readers of a graph and of its subgraphs have in common.
    struct Shared {
        Shared(GraphBuilder& builder, Variables& variables)
            : complex(builder, variables), suppression(builder, variables) {}

        ComplexNumbers complex;
        Suppression suppression;
        std::map<std::string, std::map<std::string, Operand>> subclasses;
        std::unordered_map<const Json*, OriginPtr> origins;  // a loop runs a node many times
        std::unordered_set<const Origin*> listed;
        std::size_t unrolled = 0;  // the nodes that were run in branches and loops
        std::vector<Message> notes;
    };

    /// `graph` is an argument of a node. With a `caller`, it is that part of its body.
    std::vector<Argument> runGraph(const Json& graph, const std::vector<Argument>& arguments,
                                   const Json* caller = nullptr, std::string_view part = {});
    std::vector<Argument> runControlFlow(const Json& node, const OriginPtr& origin);
    OriginPtr originFor(const Json& node);
    void enter(const OriginPtr& origin);
    [[nodiscard]] Argument decode(const Json& argument) const;
    [[nodiscard]] Argument decodeItem(const Json& item) const;
    [[nodiscard]] AtenCall decodeCall(const Json& node, const Schema& schema) const;
    std::vector<Argument> runNode(const Json& node, const OriginPtr& origin);
    Operands runOperator(const Json& node, const Origin& origin);
    std::vector<Argument> runWrapped(const Json& node, const Origin& origin);
    void checkAgainstFile(const std::string& name, Operand variable);

    const Json& graph_;
    GraphBuilder& builder_;
    Variables& variables_;
    Origins& origins_;
    bool checkShapes_;
    std::shared_ptr<Shared> shared_;
    std::string prefix_;
    std::string group_;   // the module path of a body: "block.cond.true"
    std::string caller_;  // the exported module that runs it: "block"
    int depth_ = 0;
    std::unordered_map<std::string, Argument> values_;
};

}  // namespace lowerdeck::importing
