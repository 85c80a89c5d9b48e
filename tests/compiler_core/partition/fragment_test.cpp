#include "compiler_core/backends/api/fragment.h"

#include <gmock/gmock.h>

#include "compiler_core/backends/api/operator_table.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

struct ToyDialect {
    using Element = DType;
    using Code = std::string_view;
    using Options = Shape;

    static constexpr auto legalShape = atLeastVector;
    static FragmentValue<DType> valueOf(DType dtype, Shape shape,
                                        std::optional<Quantization> qparams) {
        return {dtype, std::move(shape), std::move(qparams)};
    }
};

class ToyBuilder final : public FragmentBuilder<ToyDialect> {
public:
    using FragmentBuilder::FragmentBuilder;

private:
    Operand addReshape(Operand operand, Entry output) override {
        return addAs(std::move(output), "reshape", {operand});
    }
    Operand addTranspose(Operand operand, const Shape& order, Entry output) override {
        return addAs(std::move(output), "transpose", {operand}, order);
    }
};

Result<Operand> toyBinary(const Binary& /*op*/, ToyBuilder& toy) {
    return toy.apply("binary", toy.inputs());
}

Result<Operand> toyPermute(const Permute& op, ToyBuilder& toy) {
    return toy.transpose(toy.input(0), op.order);
}

Result<Operand> toyErf(const Aten& /*op*/, ToyBuilder& toy) {
    return toy.apply("erf", toy.inputs());
}

const OperatorTable<ToyBuilder>& toyOperators() {
    const auto permuteTraits = [](const Permute& op) {
        return Traits{.layout = op.order.size() == 2 ? Layout::Free : Layout::Contiguous};
    };
    static const OperatorTable<ToyBuilder> table{
        {{Traits{.layout = Layout::Uniform}, toyBinary}, {permuteTraits, toyPermute}},
        {{Traits{}, toyErf, "aten::erf"}}};
    return table;
}

/// All but the sources as one partition, with a line for each operator.
std::string joinedText(const Graph& graph) {
    const Recipe recipe;
    ConstantCache constants;
    Partition partition{.inputs = graph.inputs, .outputs = graph.outputs};
    std::vector<Lowered> fragments(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (graph[id].isSource()) continue;
        partition.nodes.push_back(id);
        const LoweringContext context{graph, id, constants, recipe};
        fragments[id] = must(toyOperators().find(graph[id])->lower(ToyBuilder(context)));
    }
    const Subgraph subgraph = joinFragments<ToyDialect>({graph, partition, recipe, fragments});
    std::string text;
    for (const auto& step : subgraph.steps) {
        for (const auto& op : step.operators) {
            text += fmt::format("%{} = {}", op.output.index, op.code);
            for (const Operand input : op.inputs)
                text += fmt::format(" {}{}", subgraph.values[input.index].constant ? '#' : '%',
                                    input.index);
            text += fmt::format(" : {}\n", toString(subgraph.values[op.output.index].shape));
        }
    }
    return text + fmt::format("return %{}", subgraph.outputs.at(0).index);
}

TEST(Fragments, JoinIntoOneSubgraphThatSharesValues) {
    const Model model = modelOf(R"(%x = input : float32[2,3]
                                   %c = constant {value=[1]} : float32[2,3]
                                   %a = add %x %c
                                   %m = mul %a %x
                                   %y = permute %m {order=[1,0]})");
    EXPECT_EQ(joinedText(model.graph),
              "%2 = binary %0 #1 : [2, 3]\n"
              "%3 = binary %2 %0 : [2, 3]\n"
              "%4 = transpose %3 : [3, 2]\n"
              "return %4");
}

TEST(Fragments, TransposeThatMovesNothingIsAReshape) {
    const Model model = modelOf("%x = input : float32[1,3]\n %y = permute %x {order=[1,0]}");
    EXPECT_EQ(joinedText(model.graph), "%1 = reshape %0 : [3, 1]\nreturn %1");
}

TEST(Fragments, ResultIsAlwaysATensorOfItsOwn) {
    const Model model = modelOf("%x = input : float32[2,3]\n %y = permute %x {order=[0,1]}");
    EXPECT_EQ(joinedText(model.graph), "%1 = reshape %0 : [2, 3]\nreturn %1");
}

TEST(OperatorTable, FindsTypedOperatorsByKindAndGenericOnesByName) {
    const Graph graph = modelOf(R"(%x = input : float32[2,3]
        %e = aten %x {op="aten::erf", arguments=[$0], results=[float32[2,3]]}
        %s = aten %e {op="aten::sinh", arguments=[$0], results=[float32[2,3]]}
        %t = tanh %s
        %a = add %t %t
        %y = permute %a {order=[1,0]})")
                            .graph;
    std::vector<bool> found;
    found.reserve(graph.size());
    for (const Node& node : graph.nodes) found.push_back(toyOperators().find(node) != nullptr);
    EXPECT_THAT(found, testing::ElementsAre(false, true, false, false, true, true));
    const auto layoutAt = [&](ValueId id) {
        return toyOperators().traits({graph, graph[id], {}}).layout;
    };
    EXPECT_EQ(layoutAt(3), Layout::Contiguous);
    EXPECT_EQ(layoutAt(4), Layout::Uniform);
    EXPECT_EQ(layoutAt(5), Layout::Free);
}

TEST(OperatorTable, RefusesTwoRowsForOneOperator) {
    const std::vector<OperatorRow<ToyBuilder>> rows{{Traits{}, toyBinary}};
    EXPECT_THROW((OperatorTable<ToyBuilder>{rows, rows}), std::logic_error);
}

}  // namespace
}  // namespace lowerdeck::test
