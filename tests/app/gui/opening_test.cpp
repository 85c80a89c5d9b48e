#include <tflite/tflite_generated.h>
#include <QImage>
#include <QLabel>
#include <QListWidget>
#include <QProcess>
#include <QTest>
#include <QTreeView>

#include "app/gui/common/number_lists.h"
#include "app/workbench/deploy/deploy.h"
#include "app/workbench/models/model_source.h"
#include "device_connectors/registry/connectors.h"
#include "tests/app/gui/window_fixture.h"
#include "tests/support/results.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Opening = WindowTest;

Path sample(const char* name) {
    return sourceDir() / "resources/sample" / name;
}

TEST_F(Opening, AProjectComesBackAsItWasSaved) {
    choose("precision", "int8");
    deploy();
    whenAskedForFile(folder / "my work");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(window.isWindowModified());
    const Project saved = document.project();

    openFile(sample("fashion.pt2"));
    EXPECT_EQ(document.project().runs.size(), 0);
    openFile(folder / "my work.lowerdeck");
    EXPECT_EQ(document.project(), saved);
    EXPECT_THAT(window.windowTitle(), Says("my work.lowerdeck"));
    EXPECT_THAT(columnOf(named<QTreeView>("runs"), 1), ElementsAre(Says("int8")));
    showTab("Profile");
    EXPECT_THAT(columnOf(named<QTreeView>("operators"), 1), Contains("block1.first.0"));
}

TEST_F(Opening, UnsavedChangesAreNotLostWithoutAQuestion) {
    choose("dimOrder", "NHWC");
    whenAskedClick("Cancel");
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_TRUE(window.isVisible());

    whenAskedClick("Save");
    whenAskedForFile(folder / "kept.lowerdeck");
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_FALSE(window.isVisible());
    EXPECT_EQ(must(loadProject(folder / "kept.lowerdeck")).recipe.dimOrder, DimOrder::ChannelsLast);
}

TEST_F(Opening, AWrongFileIsNamedAndTheOpenModelStays) {
    for (const char* name : {"bad.pt2", "bad.pte", "bad.etdp", "bad.lowerdeck"}) {
        must(writeFileAtomically(folder / name, "nothing of the kind"));
        openFile(folder / name);
        EXPECT_THAT(banner("failure"), Says(name));
        EXPECT_THAT(window.windowTitle(), Says("fashion.pt2"));
    }
}

TEST_F(Opening, TheExampleInputsServeAsData) {
    openFile(sample("fashion.pt2"));
    whenAsked([](QWidget& dialog) {
        type(child(dialog, "location"), "example");
        waitUntil([&] {
            return child(dialog, "use").isEnabled() || child(dialog, "dataError").isVisible();
        });
        EXPECT_EQ(child<QListWidget>(dialog, "samples").count(), 1);
        click(child(dialog, "use"));
    });
    deploy();
    EXPECT_EQ(document.project().runs.size(), 1);
}

TEST_F(Opening, DataIsAskedForWhenFirstNeededAndPreviewed) {
    openFile(sample("fashion.pt2"));
    whenAskedClick("Cancel");
    choose("precision", "int8");
    EXPECT_EQ(named("precision").property("currentText"), "float");

    whenAsked([](QWidget& dialog) {
        const auto& error = child<views::Banner>(dialog, "dataError");
        type(child(dialog, "location"), sample("absent.npz").c_str());
        waitUntil([&] { return error.message().contains("absent.npz"); });
        EXPECT_FALSE(child(dialog, "use").isEnabled());
        type(child(dialog, "location"), sample("calibration.npz").c_str());
        type(child(dialog, "scale"), "1/255");
        waitUntil([&] { return child(dialog, "use").isEnabled(); });
        EXPECT_EQ(child<QListWidget>(dialog, "samples").count(), 12);
        EXPECT_THAT(child<QLabel>(dialog, "summary").text(), Says("from 0 to 1"));
        click(child(dialog, "use"));
    });
    choose("precision", "int8");
    EXPECT_EQ(document.build()->recipe.precision, schemes::a8w8);

    whenAsked([](QWidget& dialog) {
        EXPECT_EQ(child(dialog, "scale").property("text"), "1/255");
        click(child(dialog, "random"));
        waitUntil([&] { return child(dialog, "use").isEnabled(); });
        click(child(dialog, "use"));
    });
    deploy();
    EXPECT_EQ(document.project().runs.size(), 1);
    EXPECT_THAT(banner("warnings"), Says("random"));
}

TEST_F(Opening, PythonRunsOnlyAfterTheUserAgrees) {
    must(writeFileAtomically(folder / "net.py", R"(
import pathlib, torch
pathlib.Path(__file__).with_name("ran").touch()
ModelUnderTest = torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.ReLU()).eval()
ModelInputs = (torch.ones(1, 4),)
)"));
    must(saveProject({.model = {.location = folder / "net.py"}}, folder / "net.lowerdeck"));
    for (const char* name : {"net.py", "net.lowerdeck"}) {
        whenAskedForFile(folder / name);
        whenAskedClick("Cancel");
        press(Qt::Key_O, Qt::ControlModifier);
        settle();
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "ran"));

    whenAskedForFile(folder / "net.lowerdeck");
    whenAskedClick("Run and Open");
    press(Qt::Key_O, Qt::ControlModifier);
    settle();
    EXPECT_TRUE(std::filesystem::exists(folder / "ran"));
    EXPECT_EQ(graph().scene().diagram.nodes.front().value, "1×4 float32");
}

TEST_F(Opening, AnUntrainedExampleSaysSo) {
    const auto example = std::ranges::find(examples(), "cifar10", &Example::name);
    chooseFromMenuBar({"File", "Examples", views::text(example->title)});
    whenAskedForFile(sample("test.npz"));
    chooseFromMenuBar({"File", "Load Weights…"});
    EXPECT_THAT(banner("failure"), Says("test.npz"));
    EXPECT_THAT(banner("warnings"), Says("untrained"));

    whenAskedClick("No Data: Latency Only");
    deploy();
    EXPECT_THAT(columnOf(named<QTreeView>("runs"), 2), ElementsAre("–"));
    EXPECT_THAT(columnOf(named<QTreeView>("runs"), 4), ElementsAre(Says("ms")));
}

TEST_F(Opening, ADynamicDimensionIsShownAndCanBePinned) {
    const char* script = R"(
import sys, torch
batch = {0: torch.export.Dim("batch")}
model = torch.nn.Linear(4, 3).eval()
torch.export.save(torch.export.export(model, (torch.ones(2, 4),), dynamic_shapes=(batch,)), sys.argv[1])
)";
    ASSERT_EQ(QProcess::execute(python().c_str(), {"-c", script, (folder / "net.pt2").c_str()}), 0);
    openFile(folder / "net.pt2");
    EXPECT_THAT(banner("warnings"), Says("dynamic"));
    const auto pin = [&](const QString& shape) {
        whenAsked([shape](QWidget& dialog) {
            type(*dialog.focusWidget(), shape);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        click(named("pin"));
        settle();
        return graph().scene().diagram.nodes.front().value;
    };
    EXPECT_EQ(pin("7x4"), "7×4 float32");
    EXPECT_EQ(pin("7x5"), "7×4 float32");
    EXPECT_NE(banner("buildError"), "");
    EXPECT_EQ(pin(""), "2×4 float32");
}

TEST_F(Opening, ABoundedDimensionIsTimedAtSeveralSizes) {
    const char* script = R"(
import sys, torch
batch = {0: torch.export.Dim("batch", max=64)}
model = torch.nn.Linear(4, 3).eval()
torch.export.save(torch.export.export(model, (torch.ones(2, 4),), dynamic_shapes=(batch,)), sys.argv[1])
)";
    ASSERT_EQ(QProcess::execute(python().c_str(), {"-c", script, (folder / "net.pt2").c_str()}), 0);
    openFile(folder / "net.pt2");
    whenAskedClick("No Data: Latency Only");
    deploy();
    showTab("By size");
    EXPECT_THAT(columnOf(named<QTreeView>("sizeTimes"), 0),
                testing::IsSupersetOf({"[1, 4]", "[64, 4]"}));
}

TEST_F(Opening, SeveralProgramsAreMethodsThatCanBeShownAndRun) {
    const char* script = R"(
import sys, torch
from torch.export.pt2_archive._package import package_pt2
model = torch.nn.Linear(4, 3).eval()
programs = {n: torch.export.export(model, (torch.ones(r, 4),)) for n, r in (("one", 1), ("five", 5))}
package_pt2(sys.argv[1], exported_programs=programs)
)";
    ASSERT_EQ(QProcess::execute(python().c_str(), {"-c", script, (folder / "net.pt2").c_str()}), 0);
    openFile(folder / "net.pt2");
    EXPECT_THAT(itemsOf("method"), ElementsAre("one", "five"));
    choose("method", "five");
    EXPECT_EQ(graph().scene().diagram.nodes.front().value, "5×4 float32");
    whenAskedClick("No Data: Latency Only");
    deploy();
    EXPECT_THAT(columnOf(named<QTreeView>("runs"), 1), ElementsAre(Says("five")));
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(graph().scene().diagram.nodes.front().value, "1×4 float32");
}

TEST_F(Opening, AnotherModelBecomesAMethodAndTheWeightsGoToTheirOwnFile) {
    whenAskedForFile(sourceDir() / "resources/sample/keywords/keywords.pt2");
    chooseFromMenuBar({"Model", "Add a Model as a Method…"});
    settle();
    EXPECT_THAT(itemsOf("method"), ElementsAre("forward", "keywords"));
    whenAskedForFile(folder / "both.pte");
    whenAskedForFile(folder / "both.ptd");
    chooseFromMenuBar({"File", "Export Program and Weights…"});
    settle();
    EXPECT_GT(std::filesystem::file_size(folder / "both.ptd"),
              2 * std::filesystem::file_size(folder / "both.pte"));
}

TEST_F(Opening, APrecisionWithoutRangesAsksForNoData) {
    document.open({.model = document.project().model});
    settle();
    choose("precision", "8da4w");
    EXPECT_EQ(document.build()->recipe.precision, schemes::dynamicInt4);
}

TEST_F(Opening, GeneratedTextIsShownBesideFloats) {
    deploy();
    RunRecord run = session.runs.all().at(0);
    run.result.generation = Generation{100, 10, {{"Once", "upon a <b>time", "upon a day"}}};
    session.runs.add(run);
    settle();
    showTab("Text");
    EXPECT_TRUE(named("generatedText").isVisible());
    EXPECT_THAT(columnOf(named<QTreeView>("generatedText"), 2),
                ElementsAre("upon a <b>time", "upon a day"));
}

TEST_F(Opening, AModelWithAnUnsupportedOperatorIsStillDrawn) {
    using namespace tflite;
    flatbuffers::FlatBufferBuilder fb;
    const std::vector shape{1, 4};
    std::vector<flatbuffers::Offset<tflite::Tensor>> tensors;
    for (const char* name : {"x", "odd", "y"})
        tensors.push_back(CreateTensorDirect(fb, &shape, tflite::TensorType::FLOAT32, 0, name));
    const std::array<std::vector<int>, 3> ports{{{0}, {1}, {2}}};
    const std::vector operators{CreateOperatorDirect(fb, 0, &ports.at(0), &ports.at(1)),
                                CreateOperatorDirect(fb, 1, &ports.at(1), &ports.at(2))};
    const std::vector codes{CreateOperatorCodeDirect(fb, 0, "Wiggle", 1, Code::CUSTOM),
                            CreateOperatorCodeDirect(fb, 0, nullptr, 1, Code::TANH)};
    const std::vector subgraphs{
        CreateSubgraphDirect(fb, &tensors, &ports.at(0), &ports.at(2), &operators)};
    FinishModelBuffer(fb, CreateModelDirect(fb, 3, &codes, &subgraphs));
    must(writeFileAtomically(folder / "net.tflite",
                             {reinterpret_cast<const char*>(fb.GetBufferPointer()), fb.GetSize()}));
    openFile(folder / "net.tflite");
    EXPECT_THAT(document.buildError().value().message(), testing::HasSubstr("the operator Wiggle"));
    EXPECT_EQ(graph().scene().diagram.nodes.size(), 4);
    click(graph(), placeOf("odd"));
    EXPECT_THAT(inspected(), Says("Wiggle"));
}

TEST_F(Opening, AFinishedProgramIsDrawnDeployedAndProfiled) {
    click(graph(), placeOf("conv2d"));
    click(named("delegate"));
    settle();
    whenAskedForFile(folder / "net.pte");
    press(Qt::Key_E, Qt::ControlModifier);
    const std::optional<DataSource> data = document.project().data;
    whenAskedForFile(folder / "net.pte");
    whenAskedClick("Don't Save");
    press(Qt::Key_O, Qt::ControlModifier);
    settle();

    EXPECT_FALSE(named("precision").isVisible());
    EXPECT_THAT(columnOf(named<QTreeView>("methods"), 0), Contains("forward"));
    EXPECT_EQ(columnOf(named<QTreeView>("sizes"), 1).back().remove(',').toULongLong(),
              std::filesystem::file_size(folder / "net.pte"));
    EXPECT_THAT(columnOf(named<QTreeView>("layers"), 0), Contains(Says("convolution")));
    EXPECT_THAT(columnOf(named<QTreeView>("layers"), 0), Contains(Says("XnnpackBackend")));
    EXPECT_GT(std::ranges::count(graph().scene().diagram.nodes, views::DiagramNode::Kind::Delegated,
                                 &views::DiagramNode::kind),
              10);

    document.setTestData(data);
    deploy();
    EXPECT_GT(document.project().runs.at(0).result.accuracy.value().top1, 90);
    showTab("Profile");
    auto& operators = named<QTreeView>("operators");
    click(*operators.viewport(), rowOf(operators, "convolution").center());
    EXPECT_THAT(named<QLabel>("inspectorTitle").text(), Says("convolution"));
}

TEST_F(Opening, AnUnknownDelegateIsOneBoxAndCannotBeDeployed) {
    std::string program(Bytes::join(document.build()->program.pieces).text());
    const std::string_view other = "AnotherBackend";
    program.replace(program.find("XnnpackBackend"), other.size(), other);
    must(writeFileAtomically(folder / "other.pte", program));
    openFile(folder / "other.pte");
    EXPECT_THAT(partitions(), ElementsAre(Says("AnotherBackend #1")));
    EXPECT_EQ(graph().scene().diagram.nodes.size(), 3);

    whenAskedClick("No Data: Latency Only");
    deploy();
    EXPECT_THAT(banner("failure"), Says("AnotherBackend"));
}

TEST_F(Opening, ATraceShowsItsTimes) {
    const auto device = must(openDevice("local"));
    must(lowerdeck::deploy(*document.build(), *device,
                           {.threads = 1, .saveTrace = folder / "run.etdp"}));
    openFile(folder / "run.etdp");
    EXPECT_TRUE(named("operators").isVisible());
    EXPECT_THAT(columnOf(named<QTreeView>("operators"), 0), Contains(Says("Convolution")));
    EXPECT_THAT(banner("warnings"), Says("clock"));
    EXPECT_FALSE(named("deploy").isEnabled());
    EXPECT_THAT(columnOf(named<QTreeView>("operators"), 4),
                testing::Each(testing::AnyOf(Says("ticks"), "–")));
    document.setTraceClock(25e6);
    EXPECT_THAT(columnOf(named<QTreeView>("operators"), 4),
                testing::Each(testing::AnyOf(Says("ms"), "–")));
}

TEST(NumberLists, ReadWhatPeopleType) {
    EXPECT_THAT(must(gui::parseNumbers("[0.5, 1 / 4; -2e1]", "Mean")), ElementsAre(0.5, 0.25, -20));
    EXPECT_THAT(must(gui::parseWholeNumbers("1x3×8", "Shape")), ElementsAre(1, 3, 8));
    EXPECT_THAT(errorOf(gui::parseNumbers("1/0", "Scale")), HasSubstr("Scale holds '1/0'"));
    EXPECT_THAT(errorOf(gui::parseWholeNumbers("1, 0", "Shape")), HasSubstr("'0'"));
    EXPECT_EQ(gui::listText(std::vector{1 / 255.0, 0.5, 0.0, 0.229}), "1/255, 0.5, 0, 0.229");
}

TEST(Program, SavesAScreenshotOrSaysWhyNot) {
    const TemporaryFolder folder;
    const QString picture = (folder / "window.png").c_str();
    const auto run = [&](QStringList arguments) {
        QProcess program;
        program.start((binaryDir() / "bin/lowerdeck").c_str(),
                      arguments << "--screenshot" << picture);
        program.waitForFinished(-1);
        return QString("%1 %2").arg(program.exitCode()).arg(program.readAllStandardError());
    };
    must(saveProject({.model = {.location = folder / "net.py"}}, folder / "net.lowerdeck"));
    EXPECT_THAT(run({(folder / "net.lowerdeck").c_str()}),
                Says("1 lowerdeck: opening this would run"));
    EXPECT_THAT(run({"absent.pt2"}), testing::AllOf(Says("1 "), Says("absent.pt2")));
    EXPECT_THAT(run({"--dim-order", "sideways"}), Says("2 lowerdeck: --dim-order"));
    EXPECT_TRUE(QImage(picture).isNull());

    ASSERT_THAT(run({"--keep-on-cpu", "conv2d"}), Says("0 "));
    const QImage image(picture);
    ASSERT_EQ(image.size(), QSize(1366, 768));
    int cpuColoured = 0;  // in the middle, where the graph is
    const QRgb fill = views::theme().wash(views::theme().cpu, 0.22F).rgb();
    for (int y = 150; y < 500; ++y) {
        for (int x = 340; x < 900; ++x) cpuColoured += image.pixel(x, y) == fill ? 1 : 0;
    }
    EXPECT_GT(cpuColoured, 100);
}

}  // namespace
}  // namespace lowerdeck::test
