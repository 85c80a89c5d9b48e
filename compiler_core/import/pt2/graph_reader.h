#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "compiler_core/import/builder/spectra.h"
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
          spectra_(std::make_shared<Spectra>(builder, variables)),
          suppression_(std::make_shared<Suppression>(builder, variables)) {}

    /// Gives a value to one of the graph's inputs, or to a node's output.
    void bind(const Json& name, const Argument& value);
    /// Returns the graph's outputs, with tensors as variables.
    std::vector<Argument> run();

private:
    [[nodiscard]] Argument decode(const Json& argument) const;
    [[nodiscard]] Argument decodeItem(const Json& item) const;
    [[nodiscard]] AtenCall decodeCall(const Json& node, const Schema& schema) const;
    std::vector<Argument> runNode(const Json& node, const OriginPtr& origin);
    Operands runOperator(const Json& node, const Origin& origin);
    std::vector<Argument> runSubgraph(const Json& node, const Origin& origin);
    void checkAgainstFile(const std::string& name, Operand variable);

    const Json& graph_;
    GraphBuilder& builder_;
    Variables& variables_;
    Origins& origins_;
    bool checkShapes_;
    std::shared_ptr<Spectra> spectra_;  // shared with the readers of subgraphs
    std::shared_ptr<Suppression> suppression_;
    int depth_ = 0;
    std::unordered_map<std::string, Argument> values_;
};

}  // namespace lowerdeck::importing
