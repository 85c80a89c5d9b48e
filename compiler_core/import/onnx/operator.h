#pragma once

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/exchange/shapes.h"
#include "compiler_core/import/onnx/tensors.h"

namespace lowerdeck::importing::onnx {

/// One node, as a rule sees it. It knows what the rule has read, so that an attribute or an input
/// of a newer ONNX is refused and not ignored.
class Operator {
public:
    /// What a node's names stand for.
    struct Scope {
        std::function<Value(const std::string& name)> value;
        std::function<Tensor(const Proto& tensor)> tensor;
        std::function<Values(const Proto& graph)> run;
    };

    Operator(GraphBuilder& graph, const Proto& node, std::int64_t opset, Scope scope);

    [[nodiscard]] bool has(std::size_t input) const {
        return input < inputs_.size() && !inputs_[input].empty();
    }
    Value input(std::size_t index = 0);
    std::optional<Value> optional(std::size_t index) {
        return has(index) ? std::optional(input(index)) : std::nullopt;
    }
    Argument argument(std::size_t index) {
        return has(index) ? Argument{input(index)} : Argument{};
    }
    Values inputs();

    [[nodiscard]] bool has(const std::string& attribute) const {
        return attributes_.contains(attribute);
    }
    std::int64_t integer(const std::string& name, std::int64_t otherwise = 0);
    bool flag(const std::string& name, bool otherwise = false) {
        return integer(name, otherwise ? 1 : 0) != 0;
    }
    double real(const std::string& name, double otherwise);
    std::string text(const std::string& name, const std::string& otherwise);
    /// Refuses a text that is none of the choices, of which the first is the default.
    std::size_t choice(const std::string& name, const std::vector<std::string>& choices);
    Shape integers(const std::string& name, Shape otherwise = {});
    std::vector<double> reals(const std::string& name);
    std::vector<std::string> texts(const std::string& name);
    Tensor tensor(const std::string& name);
    /// Adds a subgraph's nodes.
    Values run(const std::string& name);
    /// For attributes that do not change the result.
    void ignore(std::initializer_list<const char*> names);

    // ONNX has made inputs of many attributes. These take either.
    Shape integers(const std::string& name, std::size_t input, Shape otherwise = {});
    double real(const std::string& name, std::size_t input, double otherwise);
    /// The attribute "axis" of the first input, counted from the front.
    std::int64_t axis(std::int64_t otherwise) {
        return normalizedDim(integer("axis", otherwise), graph_.rank(input()));
    }

    void requireAllRead() const;

    const std::string type;
    const std::int64_t opset;
    const std::size_t outputCount;

private:
    const Proto& attribute(const std::string& name);

    GraphBuilder& graph_;
    Scope scope_;
    std::vector<std::string> inputs_;
    std::map<std::string, Proto> attributes_;
    std::set<std::string> readAttributes_;
    std::set<std::size_t> readInputs_;
};

struct Rule {
    std::string_view types;  // separated by spaces
    std::function<Imported(Operator&, GraphBuilder&)> apply;
};

std::vector<Rule> elementwiseRules();
std::vector<Rule> indexingRules();
std::vector<Rule> layerRules();
std::vector<Rule> movementRules();
std::vector<Rule> normalizationRules();
std::vector<Rule> reductionRules();
std::vector<Rule> resizeRules();
std::vector<Rule> sequenceRules();

/// From `first` to the last.
Shape dimsFrom(std::int64_t first, std::int64_t rank);

}  // namespace lowerdeck::importing::onnx
