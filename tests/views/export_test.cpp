#include <gvc.h>

#include <QImage>
#include <QXmlStreamReader>

#include "tests/support/paths.h"
#include "tests/views/sample_builds.h"
#include "views/export/report.h"
#include "views/export/table_files.h"

namespace lowerdeck::views {
namespace {

using test::must;
using test::Says;
using testing::Contains;
using testing::Not;

const QString hostile = R"(=<b x="1">&lt;\N,é)";

/// The sample, as if its first convolution had that name.
class Exports : public testing::Test {
protected:
    Exports() {
        const BuildPtr build = test::sampleBuild(schemes::a8w8, true);
        auto plan = std::make_shared<Plan>(build->plan);
        Node& first = *std::ranges::find_if(plan->graph.nodes, &Node::hasWeights);
        const std::string name = hostile.toStdString();
        first.origins = {
            std::make_shared<const Origin>(Origin{.name = name, .kind = name, .module = name})};
        report = Export{.file = name,
                        .build = build,
                        .model = build->model,
                        .planIndex = {plan, build->statistics},
                        .program = build->program,
                        .problems = {{Severity::Note, hostile, hostile}},
                        .runs = {{.note = name}}};
    }

    QByteArray written(const char* name) {
        must(writeReport(*report, folder / name));
        return QByteArray::fromStdString(std::string(must(readFile(folder / name)).text()));
    }

    test::TemporaryFolder folder;
    std::optional<Export> report;
};

TEST_F(Exports, SvgIsWellFormedAndHoldsNamesAsText) {
    QXmlStreamReader xml(written("g.svg"));
    QStringList texts;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::Characters) texts << xml.text().toString();
    }
    EXPECT_FALSE(xml.hasError()) << xml.errorString().toStdString();
    EXPECT_THAT(texts, Contains(hostile));
    EXPECT_THAT(texts, Contains("linear"));
}

TEST_F(Exports, GraphvizReadsTheDotFile) {
    for (const Grouping grouping : {Grouping::Partition, Grouping::Module}) {
        report->look.folding.grouping = grouping;
        const Diagram diagram =
            must(diagramFor(*report->model, report->planIndex, {}, report->look));
        const QByteArray dot = written("g.dot");
        const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(dot.constData()),
                                                                  agclose);
        ASSERT_NE(graph, nullptr);
        EXPECT_EQ(agnnodes(graph.get()), diagram.nodes.size());
        EXPECT_EQ(agnedges(graph.get()), diagram.edges.size());
        EXPECT_THAT(dot, Says(R"(=<b x=\"1\">&amp;lt;\\N,é)"));
    }
}

TEST_F(Exports, CsvQuotesNamesAndDefusesFormulas) {
    const QList<QByteArray> lines = written("n.CSV").split('\n');
    EXPECT_THAT(lines[0], Says("name,op,module,backend,partition"));
    EXPECT_THAT(lines,
                Contains(testing::AllOf(Says(R"("'=<b x=""1"">&lt;\N,é",)"), Says(",112896,"))));
    EXPECT_EQ(csvOf({.columns = {{{}, "a"}, {{}, "b"}}, .rows = {{.cells = {"-1", -1}}}}),
              "a,b\n'-1,-1\n");
}

TEST_F(Exports, TheReportIsOneFileWithNoMarkupFromTheModel) {
    const QString html = written("r.html");
    EXPECT_THAT(html, Not(Says("<b ")));
    EXPECT_THAT(html, Says("<h1>" + hostile.toHtmlEscaped()));
    EXPECT_THAT(html, Says("<svg"));
    EXPECT_THAT(html, Not(Says("src=")));
}

TEST_F(Exports, PngHoldsTheWholeGraphAndOtherKindsAreRefused) {
    EXPECT_GT(QImage::fromData(written("g.png")).height(), 2000);
    EXPECT_THAT(test::errorOf(writeReport(*report, folder / "g.pdf")),
                testing::HasSubstr("must end in"));
}

}  // namespace
}  // namespace lowerdeck::views
