#include <QAbstractItemModelTester>
#include <QTextDocument>

#include "compiler_core/report/run_tables.h"
#include "compiler_core/targets/families.h"
#include "tests/views/sample_builds.h"
#include "views/common/search.h"
#include "views/common/wording.h"
#include "views/deploy/profile_panel.h"
#include "views/deploy/results_panel.h"
#include "views/diagnosis/problems_panel.h"
#include "views/memory/memory_use.h"
#include "views/models/model_details.h"
#include "views/models/model_outline.h"
#include "views/models/outline_model.h"
#include "views/scoring/sample_picture.h"

namespace lowerdeck::views {
namespace {

using test::sampleBuild;
using test::Says;
using testing::Contains;
using testing::ElementsAre;
using testing::Not;
constexpr auto fatal = QAbstractItemModelTester::FailureReportingMode::Fatal;

QModelIndex rowNamed(const OutlineModel& model, const QString& label) {
    return model.match(model.index(0, 0, {}), Qt::DisplayRole, label, 1, Qt::MatchRecursive)
        .value(0);
}

TEST(OutlineModel, FollowsARebuildWithoutAReset) {
    OutlineModel model;
    const QAbstractItemModelTester tester(&model, fatal);
    const auto show = [&](bool split) {
        const BuildPtr build = sampleBuild(schemes::fp32, split);
        const PlanIndex planIndex = gui::indexed(build);
        model.setOutline(outlineOf(*build->model, build->recipe, &planIndex));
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
    const BuildPtr build = sampleBuild(schemes::a8w8, true);
    const PlanIndex planIndex = gui::indexed(build);
    const auto about = [&](const char* name) {
        return detailsOf(*build->model, build->recipe, &planIndex, {.origins = {name}});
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
    EXPECT_THAT(held.sections,
                Contains(testing::Field(&Details::Section::source, testing::NotNull())));

    const Details quantized = about("conv2d");
    EXPECT_THAT(quantized.reasons, ElementsAre());
    EXPECT_THAT(rowsOf(quantized), Contains(Says("Weights: 16 scales")));
    EXPECT_THAT(rowsOf(quantized), Contains(Says("zero point -128")));  // it ends in a ReLU
    ASSERT_TRUE(quantized.values);
    EXPECT_EQ(quantized.values->distribution.histogram.range().low, 0);
    EXPECT_THAT(rowsOf(about("gone")), Contains(Says("out0: 1×10 float32")));
}

TEST(RunsTable, SaysWhatEachNumberIsAndWhereItCameFrom) {
    std::vector<RunRecord> runs(3, {.recipe = Recipe()});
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
        for (const int column : {2, 4, 5, 8}) cells << model.index(row, column).data().toString();
        return cells;
    };
    EXPECT_EQ(model.headerData(2, Qt::Horizontal, Qt::DisplayRole).toString(), "Top-1");
    EXPECT_THAT(cellsOf(0),
                ElementsAre("Agreement 99.50%", "12.3 ms", "0–0", "simulated/estimated"));
    EXPECT_THAT(cellsOf(1), ElementsAre("91.25%", "0.200 ms", "0.125–0.500", "measured"));
    EXPECT_THAT(cellsOf(2), ElementsAre("–", "–", "–", ""));
}

TEST(Tradeoffs, TheBestAreThoseThatNoComparableRunBeats) {
    const auto run = [](double top1, double milliseconds, std::size_t bytes,
                        const char* device = "a") {
        return RunRecord{.result = {.device = device,
                                    .accuracy = Accuracy{.samples = 9, .top1 = top1},
                                    .latency = Latency{.medianMs = milliseconds},
                                    .programBytes = bytes}};
    };
    const std::vector runs{run(90, 4, 100), run(88, 1, 300), run(87, 2, 50), run(99, 0.1, 1, "b")};
    const auto best = [&](Axis across, Axis up) {
        std::vector<std::size_t> found;
        for (const auto& point : pointsOf(runs, across, up)) {
            if (point.best) found.push_back(point.run);
        }
        return found;
    };
    EXPECT_THAT(best(Axis::Latency, Axis::Accuracy), ElementsAre(0, 1));
    EXPECT_THAT(best(Axis::Size, Axis::Accuracy), ElementsAre(0, 2));
    EXPECT_THAT(best(Axis::Size, Axis::Latency), ElementsAre(1, 2));
}

TEST(Search, CombinesNamesOperatorsAttributesAndPlaces) {
    const BuildPtr build = sampleBuild(schemes::a8w8, true);
    const PlanIndex planIndex = gui::indexed(build);
    const auto found = [&](const char* query) {
        QStringList names = search(query, *build->model, &planIndex).values();
        names.sort();
        return names;
    };
    EXPECT_THAT(found(R"("conv2d" name="conv2d")"), ElementsAre("conv2d"));
    EXPECT_THAT(found("on=cpu op=conv"), ElementsAre("conv2d_3"));
    EXPECT_THAT(found("stride=2 op=conv2d module=block2"), ElementsAre("conv2d_3", "conv2d_5"));
    EXPECT_THAT(found("stride=2 op=conv2d block2 -backend=cpu"), ElementsAre("conv2d_5"));
    EXPECT_THAT(found("/^conv2d_[12]$/ precision=int8"), ElementsAre("conv2d_1", "conv2d_2"));
    EXPECT_THAT(found("weights=10x LINEAR"), ElementsAre("linear"));
    EXPECT_THAT(found("/(/"), ElementsAre());
    EXPECT_THAT(found("precision=int16"), ElementsAre());
}

TEST(Problems, AreRankedByWorkUntilThereAreTimes) {
    const BuildPtr build = sampleBuild(schemes::fp32, true);
    const PlanIndex planIndex = gui::indexed(build);
    const Problem byWork = refusalsOf(planIndex).at(0);
    EXPECT_THAT(byWork.shareOf, Says("work"));
    EXPECT_THAT(*byWork.share, testing::AllOf(testing::Gt(1), testing::Lt(30)));

    NodeFigures figures;
    figures.milliseconds.resize(planIndex.graph().size());
    figures.milliseconds[planIndex.nodesHolding("conv2d_3").front()] = 3;
    figures.milliseconds[planIndex.nodesHolding("linear").front()] = 1;
    const Problem byTime = refusalsOf(planIndex, figures).at(0);
    EXPECT_EQ(byTime.share, 75);
    EXPECT_EQ(byTime.shareOf, "Share of time, measured");
}

TEST(Profile, SplitsItsTimeByWhereItWent) {
    const std::vector<OperatorTime> profile{
        {.op = "conv2d", .backend = "xnnpack", .milliseconds = 5},
        {.op = "unattributed", .backend = "xnnpack", .milliseconds = 1},
        {.op = "softmax", .backend = "cpu", .milliseconds = 3},
        {.op = "overhead", .milliseconds = 1}};
    EXPECT_EQ(localized(report::splitText(profile)), "Delegates 60% · CPU 30% · runtime 10%");
}

TEST(MemoryUse, HasTheSamePeakInThePlanAndInItsProgram) {
    const BuildPtr build = sampleBuild(schemes::fp32, true);
    const MemoryUse planned = memoryOf(gui::indexed(build));
    const auto [instruction, bytes] = planned.peak();
    std::size_t alive = 0;
    for (const std::size_t index : planned.aliveAt(instruction))
        alive += planned.tensors[index].size;
    EXPECT_EQ(alive, bytes);
    EXPECT_EQ(bytes, 2 * 16 * 14 * 14 * sizeof(float));  // the CPU kernel's input and result
    const ProgramContents contents = test::must(readProgram(Bytes::join(build->program.pieces)));
    EXPECT_EQ(memoryOf(*test::must(contents.method("forward"))).peak(), planned.peak());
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
