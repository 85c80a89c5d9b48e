#include <QAbstractItemModelTester>
#include <QTextDocument>
#include <future>

#include "app/workbench/builder.h"
#include "app/workbench/document/project.h"
#include "tests/support/results.h"
#include "tests/views/qt_support.h"
#include "views/graph/camera.h"
#include "views/graph/plan_diagram.h"
#include "views/graph/scene.h"
#include "views/panels/model_details.h"
#include "views/panels/model_outline.h"
#include "views/panels/outline_model.h"
#include "views/panels/results_panel.h"
#include "views/panels/sample_picture.h"
#include "views/wording.h"

namespace lowerdeck::views {
namespace {

using test::must;
using test::Says;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::Not;
using Kind = DiagramNode::Kind;
constexpr auto fatal = QAbstractItemModelTester::FailureReportingMode::Fatal;

/// The sample, with the first convolution of block2 on the CPU if `split`.
BuildPtr sampleBuild(Precision precision, bool split) {
    static const Project sample = must(sampleProject());
    static Builder builder(sample.model);
    Recipe recipe = sample.recipe;
    recipe.precision = precision;
    if (split) recipe.rules = {{.match = "module:block2.first", .delegate = false}};
    return must(builder.build(recipe));
}

Compiled compiledOf(const BuildPtr& build) {
    return {{build, &build->plan}, build->statistics, targetOf(build->recipe)};
}

QStringList titlesOf(const Diagram& diagram, Kind kind) {
    QStringList titles;
    for (const DiagramNode& node : diagram.nodes) {
        if (node.kind == kind) titles << node.title;
    }
    return titles;
}

QModelIndex rowNamed(const OutlineModel& model, const QString& label) {
    return model.match(model.index(0, 0, {}), Qt::DisplayRole, label, 1, Qt::MatchRecursive)
        .value(0);
}

TEST(Diagram, ShowsFusedNodesAndTypesButNoConstants) {
    const Diagram diagram = diagramOf(compiledOf(sampleBuild(Precision::Int8, false)));
    EXPECT_THAT(titlesOf(diagram, Kind::Terminal), ElementsAre("x", "out0"));
    EXPECT_THAT(titlesOf(diagram, Kind::Delegated), Contains("conv2d + batch_norm + relu"));
    EXPECT_THAT(titlesOf(diagram, Kind::Conversion), Contains("quantize"));
    EXPECT_THAT(titlesOf(diagram, Kind::Cpu), ElementsAre());
    EXPECT_THAT(diagram.clusters, ElementsAre(Field(&DiagramCluster::label, Says("XNNPACK #1"))));
    const auto first = std::ranges::find(diagram.nodes, Kind::Delegated, &DiagramNode::kind);
    EXPECT_EQ(diagram.nodes.front().value, "1×1×28×28 float32 NCHW");
    EXPECT_EQ(first->value, "1×16×28×28 int8 NHWC");

    QSet<QString> keys;
    for (const DiagramNode& node : diagram.nodes) keys << node.target.node;
    EXPECT_EQ(keys.size(), diagram.nodes.size());
}

TEST(Arrangement, KeepsNodesApartInOrderAndInsideTheirOwnClusterOnly) {
    const Diagram diagram = diagramOf(compiledOf(sampleBuild(Precision::Int8, true)));
    ASSERT_EQ(diagram.clusters.size(), 2);
    for (const bool sideways : {false, true}) {
        const Arrangement places = must(arrange(layoutRequestFor(diagram, sideways)));
        for (std::size_t node = 0; node < diagram.nodes.size(); ++node) {
            for (std::size_t other = 0; other < node; ++other) {
                EXPECT_FALSE(places.nodes[node].intersects(places.nodes[other]));
            }
            for (std::size_t cluster = 0; cluster < places.clusters.size(); ++cluster) {
                EXPECT_EQ(places.clusters[cluster].contains(places.nodes[node]),
                          diagram.nodes[node].cluster == cluster);
            }
        }
        for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
            const QRectF from = places.nodes[diagram.edges[index].from];
            const QRectF to = places.nodes[diagram.edges[index].to];
            EXPECT_TRUE(sideways ? from.right() < to.left() : from.bottom() < to.top());
            EXPECT_TRUE(to.adjusted(-2, -2, 2, 2).contains(places.edges[index].back()));
        }
    }
}

TEST(Arrangement, GivesEveryThreadTheSameAnswer) {
    const LayoutRequest request =
        layoutRequestFor(diagramOf(compiledOf(sampleBuild(Precision::Int8, true))), false);
    const Arrangement expected = must(arrange(request));
    std::array<std::future<Result<Arrangement>>, 8> answers;
    for (auto& answer : answers) answer = std::async(std::launch::async, arrange, request);
    for (auto& answer : answers) EXPECT_EQ(must(answer.get()).nodes, expected.nodes);
}

TEST(Arrangement, KeepsADeepTransformerNarrowAndItsMaskInTheMargin) {
    LayoutRequest request;
    const auto add = [&](std::initializer_list<std::size_t> inputs) {
        for (const std::size_t input : inputs)
            request.edges.push_back({input, request.nodes.size()});
        request.nodes.push_back({{200, 40}, request.clusterCount});
        return request.nodes.size() - 1;
    };
    const std::size_t mask = add({});
    std::size_t stream = add({});
    for (; request.nodes.size() < 1000; ++request.clusterCount) {
        const std::size_t norm = add({stream});
        stream = add({stream, add({add({add({norm}), add({norm}), mask}), add({norm})})});
    }
    const Arrangement places = must(arrange(request));
    EXPECT_LT(places.bounds.width(), 3000);
    for (std::size_t index = 0; index < request.edges.size(); ++index) {
        const auto near = [&](std::size_t node) {
            return places.nodes[node].adjusted(-2, -2, 2, 2);
        };
        ASSERT_TRUE(near(request.edges[index].from).contains(places.edges[index].front()));
        ASSERT_TRUE(near(request.edges[index].to).contains(places.edges[index].back()));
    }
}

TEST(Camera, ZoomsAroundAPointAndFitsWithoutEnlarging) {
    Camera camera{.scale = 0.5, .offset = {10, 20}};
    camera.zoomTo(2, {110, 70});
    EXPECT_EQ(camera.toView({200, 100}), QPointF(110, 70));
    EXPECT_EQ(Camera::fitting({0, 0, 100, 800}, {0, 0, 400, 400}).scale, 0.5);
    EXPECT_EQ(Camera::fitting({0, 0, 10, 10}, {0, 0, 400, 400}).scale, 1);
}

TEST(OutlineModel, FollowsARebuildWithoutAReset) {
    OutlineModel model;
    const QAbstractItemModelTester tester(&model, fatal);
    const auto show = [&](bool split) {
        const BuildPtr build = sampleBuild(Precision::Float, split);
        const Compiled compiled = compiledOf(build);
        model.setOutline(outlineOf(*build->model, build->recipe, &compiled));
    };
    show(false);
    const QPersistentModelIndex block = rowNamed(model, "block2");
    EXPECT_EQ(block.data(Qt::CheckStateRole).toInt(), Qt::Checked);
    EXPECT_EQ(block.data(OutlineModel::badgeRole).toString(), "XNNPACK");

    show(true);
    ASSERT_TRUE(block.isValid());
    EXPECT_EQ(block.data(Qt::CheckStateRole).toInt(), Qt::PartiallyChecked);
    EXPECT_EQ(block.data(OutlineModel::badgeRole).toString(), "mixed");
    const QModelIndex first = model.index(0, 0, block);
    EXPECT_EQ(first.data(Qt::CheckStateRole).toInt(), Qt::Unchecked);
    EXPECT_EQ(first.data(OutlineModel::badgeRole).toString(), "CPU");
    EXPECT_EQ(model.targetOf(first).module, "block2.first");

    model.setOutline({});
    EXPECT_EQ(model.rowCount({}), 0);
}

TEST(Details, GiveTheReasonTheSourceAndTheQuantization) {
    const BuildPtr build = sampleBuild(Precision::Int8, true);
    const Compiled compiled = compiledOf(build);
    const auto about = [&](const char* name) {
        return detailsOf(*build->model, build->recipe, &compiled, {.origins = {name}});
    };
    const auto rowsOf = [](const Details& details) {
        QStringList rows;
        for (const Details::Section& section : details.sections) {
            for (const auto& [name, value] : section.rows) rows << name + ": " + value;
        }
        return rows;
    };
    const Details held = about("conv2d_3");
    EXPECT_THAT(held.reasons, Contains(Says("recipe")));
    EXPECT_EQ(held.controls->delegate, false);
    EXPECT_THAT(rowsOf(held), Contains("Runs on: CPU"));
    EXPECT_THAT(rowsOf(held), Contains("stride: [2, 2]"));
    EXPECT_THAT(rowsOf(held), Contains(Says("Line: network.py:")));

    const Details quantized = about("conv2d");
    EXPECT_THAT(quantized.reasons, ElementsAre());
    EXPECT_THAT(rowsOf(quantized), Contains(Says("Weights: 16 scales")));
    EXPECT_THAT(rowsOf(quantized), Contains(Says("zero point -128")));  // it ends in a ReLU
    ASSERT_TRUE(quantized.values);
    EXPECT_EQ(quantized.values->distribution.histogram.range().low, 0);
    EXPECT_THAT(rowsOf(about("gone")), Contains(Says("out0: 1×10 float32")));
}

TEST(RunsTable, SaysWhatEachNumberIsAndWhereItCameFrom) {
    std::vector<views::Run> runs(3, {.recipe = Recipe()});
    runs[0].result.accuracy = {
        .samples = 9, .agreement = 99.5, .provenance = Provenance::Simulated};
    runs[0].result.latency = {.medianMs = 12.34, .provenance = Provenance::Estimated};
    runs[1].result.accuracy = {.samples = 9, .top1 = 91.25};
    runs[1].result.latency = {.medianMs = 0.2, .p10Ms = 0.125, .p90Ms = 0.5};
    TableModel model;
    const QAbstractItemModelTester tester(&model, fatal);
    model.setTable(tableOf(runs));
    const auto cellsOf = [&](int row) {
        QStringList cells;
        for (const int column : {2, 3, 4, 6}) cells << model.index(row, column).data().toString();
        return cells;
    };
    EXPECT_EQ(model.headerData(2, Qt::Horizontal, Qt::DisplayRole).toString(), "Top-1");
    EXPECT_THAT(cellsOf(0),
                ElementsAre("Agreement 99.50%", "12.3 ms", "0–0", "simulated/estimated"));
    EXPECT_THAT(cellsOf(1), ElementsAre("91.25%", "0.200 ms", "0.125–0.500", "measured"));
    EXPECT_THAT(cellsOf(2), ElementsAre("–", "–", "–", ""));
}

TEST(Wording, KeepsNamesAsText) {
    const QString name = "<b>a</b> & <img src='x'>";
    QTextDocument tip;
    tip.setHtml(plainTip(name));
    EXPECT_EQ(tip.toPlainText(), name);
    EXPECT_EQ(sentence(fail("cannot read '{}'", "{} %1").because(fail("it is empty"))),
              "Cannot read '{} %1': it is empty.");
    EXPECT_EQ(sentence(fail("{} is unknown", "conv2d_3")), "conv2d_3 is unknown.");
    EXPECT_THAT(recipeText({.rules = {{.match = "node:%2", .delegate = false}}}), Says("CPU: %2"));
    EXPECT_THAT(typeText({DType::Float32, {1, 10}}), Not(Says("NCHW")));
}

TEST(SamplePicture, ReadsChannelsAsColoursOverTheWholeRange) {
    const SamplePicture picture =
        pictureOf(Tensor::of<float>({1, 3, 2, 2}, {1, -1, -1, -1, -1, 1, -1, -1, -1, -1, 1, -1}));
    EXPECT_EQ(picture.low, -1);
    EXPECT_EQ(picture.image.pixel(0, 0), qRgb(255, 0, 0));
    EXPECT_EQ(picture.image.pixel(1, 0), qRgb(0, 255, 0));
    EXPECT_EQ(picture.image.pixel(0, 1), qRgb(0, 0, 255));
    EXPECT_FALSE(pictureOf(Tensor::of<std::int32_t>({}, {7})).image.isNull());
}

}  // namespace
}  // namespace lowerdeck::views
