#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "compiler_core/backends/api/kernel_backend.h"
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/xnnpack/backend.h"
#include "tests/compiler_core/harness/harness.h"
#include "tests/compiler_core/harness/random_graph.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;

/// A second delegate that takes little. It borrows XNNPACK's payload, so its programs really run.
class PickyBackend final : public Backend {
public:
    [[nodiscard]] BackendKind kind() const override { return BackendKind::Delegate; }
    [[nodiscard]] std::string_view name() const override { return "picky"; }
    [[nodiscard]] std::string_view title() const override { return "Picky"; }
    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& recipe) const override {
        return xnnpack::backend().traits(graph, node, recipe);
    }
    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        if (!context.node().is<Conv2d, Binary>())
            return fail("Picky has no {}", nameOf(context.node().op));
        return xnnpack::backend().lower(context);
    }
    void emit(const EmitContext& context, Method& method) const override {
        xnnpack::backend().emit(context, method);
    }
    [[nodiscard]] MemoryRules memoryRules(const Recipe& /*recipe*/) const override {
        return {.tailPadding = 4096};
    }
};

const PickyBackend picky;
const Target twoDelegates{"two", "Two", {&picky, &xnnpack::backend(), &cpuBackend()}};

/// Kernels that come before a delegate, as an optimized library's would. It has only a product.
class ProductKernels final : public KernelBackend {
public:
    [[nodiscard]] std::string_view name() const override { return "products"; }
    [[nodiscard]] std::string_view title() const override { return "Products"; }
    [[nodiscard]] Traits traits(const Graph& /*graph*/, const Node& /*node*/,
                                const Recipe& /*recipe*/) const override {
        return {};
    }
    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        const auto* op = context.node().as<Binary>();
        if (op == nullptr || op->kind != Binary::Kind::Mul) return fail("it is no product");
        auto kernels = std::make_unique<KernelSequence>(context);
        kernels->results = {
            kernels->call("aten::mul.out", {Operand{0}, Operand{1}}, context.result())};
        return kernels;
    }
};

std::vector<std::string> describe(const Plan& plan) {
    std::vector<std::string> partitions;
    for (const Partition& partition : plan.partitions) {
        std::string& text = partitions.emplace_back(partition.backend->name());
        for (const ValueId id : partition.nodes)
            text += " " + displayName(plan.graph, plan.graph[id]);
    }
    return partitions;
}

Model diamond() {
    return modelOf(R"(%x = input : float32[2,3]
                      %a = add %x %x from a
                      %t = tanh %a from t
                      %e = aten %t {op="aten::erf", arguments=[$0], results=[float32[2,3]]} from e
                      %side = mul %a %x from side
                      %y = sub %e %side from y)");
}

TEST(Partitioner, SplitsRatherThanMakeACycle) {
    EXPECT_THAT(describe(must(compile(diamond(), {}, {}))),
                ElementsAre("xnnpack a t side", "xnnpack y"));
}

TEST(Partitioner, OffersEachNodeToTheBackEndsInOrder) {
    const Plan plan = must(compileFor(twoDelegates, diamond(), {}, {}));
    EXPECT_THAT(describe(plan), ElementsAre("picky a side", "xnnpack t", "picky y"));
    EXPECT_EQ(refusalsIn(plan),
              "Picky has no tanh\nPicky has no aten\nXNNPACK has no operator for aten::erf with "
              "these arguments\n");
    EXPECT_EQ(plan.placements[nodeNamed(plan, "e")].backend, &cpuBackend());
    EXPECT_EQ(plan.placements[nodeNamed(plan, "e")].refusals[0].reason.origin, "e");
}

TEST(Partitioner, RunsKernelsThatComeBeforeADelegate) {
    const ProductKernels products;
    const Target target{"mixed", "Mixed", {&products, &xnnpack::backend(), &cpuBackend()}};
    const Model model = diamond();
    const Plan plan = must(compileFor(target, model, {}, {}));
    EXPECT_THAT(describe(plan), ElementsAre("xnnpack a t", "xnnpack y"));
    const Placement& product = plan.placements[nodeNamed(plan, "side")];
    EXPECT_EQ(product.backend, target.accelerator());
    EXPECT_FALSE(product.partition);
    EXPECT_EQ(plan.placements[nodeNamed(plan, "e")].backend, target.fallback());
    const Samples inputs = randomSamples(model.graph, 2);
    EXPECT_LE(worstError(execute(plan, inputs), interpret(model.graph, inputs)), 1e-5);
}

TEST(Partitioner, PlansMemoryForEveryBackEndOfTheTarget) {
    const Target pickyLater{"later", "Later", {&xnnpack::backend(), &picky, &cpuBackend()}};
    const std::size_t usual = must(compile(diamond(), {}, {})).memory.arenaSize;
    EXPECT_EQ(must(compileFor(pickyLater, diamond(), {}, {})).memory.arenaSize,
              usual - MemoryRules{}.tailPadding + 4096);
}

TEST(Partitioner, TakesAHeldNodeFromTheFirstBackEndOnly) {
    const Plan plan = must(compileFor(twoDelegates, diamond(), {}, {.rules = {{"a", false}}}));
    const Placement& placement = plan.placements[nodeNamed(plan, "a")];
    EXPECT_EQ(placement.backend, &xnnpack::backend());
    EXPECT_TRUE(placement.refusals.at(0).requested);
}

TEST(Partitioner, LeavesALoneReshapeOnTheCpu) {
    const Plan plan = must(
        compile(modelOf("%x = input : float32[6]\n %y = reshape %x {shape=[2,3]} from r"), {}, {}));
    EXPECT_THAT(refusalsIn(plan), testing::HasSubstr("would only reshape"));
    EXPECT_TRUE(plan.method.instructions.empty());
    const Samples inputs = randomSamples(plan.graph, 1);
    EXPECT_EQ(execute(plan, inputs)[0][0].bytes(), inputs[0][0].bytes());
}

TEST(Partitioner, RunsRandomGraphsOverTwoDelegates) {
    std::set<const Backend*> used;
    for (unsigned seed = 0; seed < 100; ++seed) {
        const Model model = modelOf(randomGraph(seed));
        const Plan plan = must(compileFor(twoDelegates, model, {}, {}));
        for (const Placement& placement : plan.placements) used.insert(placement.backend);
        const Samples inputs = randomSamples(model.graph, 2, seed);
        EXPECT_LE(worstError(execute(plan, inputs), interpret(model.graph, inputs)), 1e-3)
            << "seed " << seed;
    }
    EXPECT_THAT(used, testing::IsSupersetOf(twoDelegates.backends));
}

TEST(Layout, ReordersOnceBetweenConvolutionsAndTheOutside) {
    const Model model = modelOf(R"(%x = input : float32[1,2,3,3]
                                   %w = constant {value=[0.5]} : float32[2,2,1,1]
                                   %b = constant {value=[0]} : float32[2]
                                   %c = conv2d %x %w %b
                                   %s = sigmoid %c
                                   %d = conv2d %s %w %b
                                   %y = add %d %x)");
    const auto reorders = [&](DimOrder order) {
        return std::ranges::count_if(must(compile(model, {}, {.dimOrder = order})).graph.nodes,
                                     &Node::is<Reorder>);
    };
    EXPECT_EQ(reorders(DimOrder::Contiguous), 2);
    EXPECT_EQ(reorders(DimOrder::ChannelsLast), 0);
}

}  // namespace
}  // namespace lowerdeck::test
