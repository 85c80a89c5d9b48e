#include <future>
#include <random>

#include "tests/support/paths.h"
#include "tests/views/sample_builds.h"
#include "views/graph/dot_layout.h"
#include "views/graph/graph_panel.h"
#include "views/memory/memory_use.h"

namespace lowerdeck::views {
namespace {

using test::must;
using test::sampleBuild;
using test::Says;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::Not;
using Kind = DiagramNode::Kind;

Diagram drawn(const BuildPtr& build, const GraphLook& look = {}) {
    return must(diagramFor(*build->model, gui::indexed(build), {}, look));
}

QStringList titlesOf(const Diagram& diagram, Kind kind) {
    QStringList titles;
    for (const DiagramNode& node : diagram.nodes) {
        if (node.kind == kind) titles << node.title;
    }
    return titles;
}

const DiagramNode& nodeHolding(const Diagram& diagram, const QString& origin) {
    return diagram.nodes.at(std::ranges::find_if(diagram.nodes,
                                                 [&](const DiagramNode& node) {
                                                     return node.target.origins.contains(origin);
                                                 }) -
                            diagram.nodes.begin());
}

void expectTidy(const LayoutRequest& request, const Arrangement& places) {
    for (std::size_t node = 0; node < request.nodes.size(); ++node) {
        for (std::size_t other = 0; other < node; ++other)
            ASSERT_FALSE(places.nodes[node].intersects(places.nodes[other]));
        std::vector<bool> around(request.parents.size());
        for (auto group = request.nodes[node].group; group; group = request.parents[*group])
            around[*group] = true;
        for (std::size_t group = 0; group < around.size(); ++group) {
            ASSERT_EQ(places.groups[group].front().contains(places.nodes[node]), around[group]);
            ASSERT_EQ(places.groups[group].front().intersects(places.nodes[node]), around[group]);
        }
    }
    for (std::size_t index = 0; index < request.edges.size(); ++index) {
        const QRectF from = places.nodes[request.edges[index].from];
        const QRectF to = places.nodes[request.edges[index].to];
        ASSERT_TRUE(request.sideways ? from.right() < to.left() : from.bottom() < to.top())
            << index;
        ASSERT_TRUE(from.adjusted(-2, -2, 2, 2).contains(places.edges[index].front())) << index;
        ASSERT_TRUE(to.adjusted(-2, -2, 2, 2).contains(places.edges[index].back())) << index;
    }
}

TEST(Diagram, ShowsFusedNodesTypesConversionsAndWhatCrosses) {
    const Diagram diagram = drawn(sampleBuild(schemes::a8w8, false));
    EXPECT_THAT(titlesOf(diagram, Kind::Terminal), ElementsAre("x", "out0"));
    EXPECT_THAT(titlesOf(diagram, Kind::Cpu), ElementsAre());
    EXPECT_THAT(diagram.clusters,
                ElementsAre(Field(&DiagramCluster::traffic, "3.06 KiB in, 40 B out")));
    EXPECT_EQ(diagram.nodes[0].value, "1×1×28×28 float32 NCHW");
    EXPECT_EQ(diagram.nodes[0].crossing, "3.06 KiB");
    const DiagramNode& first = nodeHolding(diagram, "conv2d");
    EXPECT_EQ(first.title, "conv2d + batch_norm + relu");
    EXPECT_EQ(first.value, "1×28×28×16 int8 NHWC");
    EXPECT_EQ(first.crossing, "");
    EXPECT_THAT(first.conversions, Contains(testing::AllOf(Field(&Conversion::title, "quantize"),
                                                           Field(&Conversion::cost, "784 B"))));

    QSet<QString> keys;
    for (const DiagramNode& node : diagram.nodes) keys << node.target.node;
    EXPECT_EQ(keys.size(), diagram.nodes.size());
}

TEST(Diagram, DrawsEveryConversionOnceAndNoEditMovesANode) {
    const LayoutRequest plain = layoutRequestFor(drawn(sampleBuild(schemes::fp32, false)), false);
    for (const QuantScheme precision : {schemes::fp32, schemes::a8w8}) {
        const BuildPtr build = sampleBuild(precision, true);
        const Diagram diagram = drawn(build);
        EXPECT_TRUE(layoutRequestFor(diagram, false) == plain);
        std::ptrdiff_t shown = 0;
        for (const DiagramNode& node : diagram.nodes) shown += std::ssize(node.conversions);
        EXPECT_EQ(shown, std::ranges::count_if(build->plan.graph.nodes, [](const Node& node) {
                      return node.is<Convert, Reorder>();
                  }));
    }
}

TEST(Stages, AsExportedHasEachExportedNode) {
    const BuildPtr build = sampleBuild(schemes::a8w8, true);
    const Diagram diagram = drawn(build, {.stage = Stage::Exported});
    EXPECT_EQ(diagram.nodes.size(), build->model->origins.size() + 2);
    EXPECT_EQ(nodeHolding(diagram, "batch_norm").title, "batch_norm");
    EXPECT_EQ(nodeHolding(diagram, "batch_norm_3").kind, Kind::Cpu);
}

TEST(Stages, EachDelegateShowsItsOwnOperatorsLinkedToOurs) {
    for (const auto& [target, convolution] :
         {std::pair("xnnpack", "Conv2d"), std::pair("ethos-u55-128", "CONV2D"),
          std::pair("imxrt700", "CONV_2D"), std::pair("sm8650", "Conv2d")}) {
        const Diagram diagram =
            drawn(sampleBuild(schemes::a8w8, false, target), {.stage = Stage::Delegate});
        const auto isIt = [&, wanted = convolution](const DiagramNode& node) {
            return node.title.contains(wanted) && node.target.origins.contains("conv2d_4");
        };
        EXPECT_EQ(std::ranges::count_if(diagram.nodes, isIt), 1) << target;
        std::vector<bool> reached(diagram.nodes.size());
        reached[0] = true;
        EXPECT_THAT(withKin(diagram, reached, Kin::Descendants), Each(true)) << target;
    }
}

/// Graphviz counts its searches in a byte, and these two take two and three of them.
TEST(DotLayout, IsTheSameHoweverManyCameBefore) {
    const QSizeF box(80, 30);
    const Flow pair{.boxes = {box, box}, .edges = {{0, 1}}, .entries = 1, .exits = 1, .rowGap = 20};
    Flow loose = pair;
    loose.boxes.resize(5, box);
    loose.edges = {{0, 1}, {1, 3}, {2, 3}, {3, 4}};
    const auto first = must(layOutWithDot(loose)).boxes;
    for (int round = 0; round < 1000; ++round) {
        for (int extra = 0; extra < round % 7; ++extra) must(layOutWithDot(pair));
        ASSERT_EQ(must(layOutWithDot(loose)).boxes, first) << round;
    }
}

TEST(Stages, EveryTestModelIsDrawnTidilyAtEach) {
    int models = 0;
    for (const Path& folder :
         std::filesystem::directory_iterator(test::binaryDir() / "tests/cases")) {
        const Result<BuildPtr> build = Builder({folder / "model.pt2"}).build({});
        if (!build) continue;  // the compiler's tests expect that of some
        ++models;
        SCOPED_TRACE(folder.filename());
        const PlanIndex planIndex = gui::indexed(*build);
        for (const Stage stage : {Stage::Exported, Stage::Compiled, Stage::Delegate}) {
            if (stage == Stage::Delegate && planIndex.plan().partitions.empty()) continue;
            for (const Folding& folding :
                 {Folding{Grouping::Module}, Folding{Grouping::Partition, true}}) {
                const ScenePtr scene = must(sceneOf(
                    drawn(*build,
                          {.stage = stage, .folding = folding, .words = {true, true, true}}),
                    false));
                expectTidy(scene->request, scene->arrangement);
            }
        }
        const MemoryUse memory = memoryOf(planIndex);
        EXPECT_LE(memory.peak().second, memory.arenaBytes);
    }
    EXPECT_GT(models, 200);
}

TEST(Folding, CollapsesModulesMarksThoseAlikeAndJoinsHiddenNodes) {
    const BuildPtr build = sampleBuild(schemes::fp32, true);
    GraphLook look{.folding = {Grouping::Module, true}};
    const Diagram collapsed = drawn(build, look);
    EXPECT_THAT(titlesOf(collapsed, Kind::Group),
                testing::IsSupersetOf({"block1", "block2", "block3"}));
    const DiagramNode& block = nodeHolding(collapsed, "conv2d_3");
    EXPECT_EQ(block.tag, "mixed");
    EXPECT_THAT(nodeHolding(collapsed, "conv2d_1").subtitle, Not(Says("alike")));

    look.folding.expand(block.target.node);
    EXPECT_THAT(drawn(build, look).groups,
                ElementsAre(Field(&DiagramGroup::label, Says("block2"))));
    EXPECT_THAT(
        nodeHolding(drawn(sampleBuild(schemes::fp32, false), {.folding = {Grouping::Module, true}}),
                    "conv2d_3")
            .subtitle,
        Says("2 alike"));
    EXPECT_THAT(titlesOf(drawn(build, {.folding = {Grouping::Partition, true}}), Kind::Group),
                ElementsAre(Says("#1"), Says("#2")));

    const Diagram whole = drawn(build);
    const Diagram thinned = drawn(build, {.folding = {.hidden = {"conv2d_1", "conv2d_2"}}});
    EXPECT_EQ(thinned.nodes.size(), whole.nodes.size() - 2);
    EXPECT_EQ(thinned.edges.size(), whole.edges.size() - 3);  // the branch has merged with its skip
}

TEST(Folding, AModuleThatIsCalledTwiceMakesTwoGroups) {
    Diagram flat;
    for (const char* module : {"a", "a", "b", "a", "a"}) {
        if (!flat.nodes.empty()) flat.edges.push_back({flat.nodes.size() - 1, flat.nodes.size()});
        flat.nodes.push_back({.title = "op", .module = module});
    }
    EXPECT_THAT(folded(flat, {Grouping::Module, true}).edges,
                ElementsAre(DiagramEdge{0, 1}, DiagramEdge{1, 2}));
}

TEST(Colouring, SumsAGroupAndSaysWhatIsMissing) {
    const BuildPtr build = sampleBuild(schemes::a8w8, false);
    const Diagram work =
        drawn(build, {.folding = {Grouping::Module, true}, .colouring = Colouring::Work});
    EXPECT_EQ(nodeHolding(work, "conv2d_1").figure, "903,168");  // twice 16 × 16 × 9 × 14 × 14
    EXPECT_EQ(work.legend.entries.size(), 3);
    EXPECT_THAT(drawn(build, {.colouring = Colouring::Time}).legend.title, Says("Deploy"));
    EXPECT_EQ(nodeHolding(drawn(build, {.colouring = Colouring::Precision}), "linear").figure,
              "int8");
}

TEST(Arrangement, KeepsNodesApartInOrderAndInsideTheirOwnFramesOnly) {
    const BuildPtr build = sampleBuild(schemes::a8w8, true);
    for (const bool sideways : {false, true}) {
        const ScenePtr modules = must(sceneOf(
            drawn(build, {.stage = Stage::Exported, .folding = {Grouping::Module}}), sideways));
        ASSERT_GT(modules->diagram.groups.size(), 8);
        expectTidy(modules->request, modules->arrangement);

        const ScenePtr scene = must(sceneOf(drawn(build), sideways));
        expectTidy(scene->request, scene->arrangement);
        ASSERT_EQ(scene->clusters.size(), 2);
        for (std::size_t node = 0; node < scene->diagram.nodes.size(); ++node) {
            for (std::size_t cluster = 0; cluster < 2; ++cluster) {
                const auto holds = [&](const QRectF& part) {
                    return part.intersects(scene->arrangement.nodes[node]);
                };
                EXPECT_EQ(std::ranges::any_of(scene->clusters[cluster], holds),
                          scene->diagram.nodes[node].cluster == cluster);
            }
        }
    }
}

TEST(Arrangement, CutsTangledAndWideGraphsWithoutLosingAnEdge) {
    for (const unsigned reach : {3U, 12U, 400U}) {
        std::mt19937 random(reach);
        LayoutRequest request;
        for (std::size_t node = 0; node < 500; ++node) {
            const bool grouped = node % 100 >= 30;
            if (node % 100 == 30) request.parents.emplace_back();
            request.nodes.push_back(
                {{200, 40}, grouped && reach < 100 ? std::optional(node / 100) : std::nullopt});
            std::set<std::size_t> inputs;
            for (int input = 0; input < 2 && node > 0; ++input)
                inputs.insert(node - 1 - random() % std::min<std::size_t>(reach, node));
            for (const std::size_t input : inputs) request.edges.push_back({input, node});
        }
        if (reach >= 100) request.parents.clear();
        expectTidy(request, must(arrange(request)));
    }
}

TEST(Arrangement, GivesEveryThreadTheSameAnswer) {
    const LayoutRequest request = layoutRequestFor(drawn(sampleBuild(schemes::a8w8, true)), false);
    const Arrangement expected = must(arrange(request));
    std::array<std::future<Result<Arrangement>>, 8> answers;
    for (auto& answer : answers)
        answer = std::async(std::launch::async, [&] { return arrange(request); });
    for (auto& answer : answers) EXPECT_EQ(must(answer.get()).nodes, expected.nodes);
}

TEST(Arrangement, KeepsADeepTransformerNarrowAndItsMaskInTheMargin) {
    LayoutRequest request;
    const auto add = [&](std::initializer_list<std::size_t> inputs) {
        for (const std::size_t input : inputs)
            request.edges.push_back({input, request.nodes.size()});
        request.nodes.push_back({{200, 40}});
        return request.nodes.size() - 1;
    };
    const std::size_t mask = add({});
    std::size_t stream = add({});
    while (request.nodes.size() < 1000) {
        const std::size_t norm = add({stream});
        stream = add({stream, add({add({add({norm}), add({norm}), mask}), add({norm})})});
    }
    const Arrangement places = must(arrange(request));
    EXPECT_LT(places.bounds.width(), 3000);
    expectTidy(request, places);
}

TEST(Camera, ZoomsAroundAPointAndFitsWithoutEnlarging) {
    Camera camera{.scale = 0.5, .offset = {10, 20}};
    camera.zoomTo(2, {110, 70});
    EXPECT_EQ(camera.toView({200, 100}), QPointF(110, 70));
    EXPECT_EQ(Camera::fitting({0, 0, 100, 800}, {0, 0, 400, 400}).scale, 0.5);
    EXPECT_EQ(Camera::fitting({0, 0, 10, 10}, {0, 0, 400, 400}).scale, 1);
}

}  // namespace
}  // namespace lowerdeck::views
