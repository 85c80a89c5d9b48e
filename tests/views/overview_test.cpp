#include <random>

#include "tests/views/qt_support.h"
#include "tests/views/sample_builds.h"
#include "views/charts/tradeoff_chart.h"
#include "views/graph/camera.h"
#include "views/graph/folding.h"
#include "views/graph/scene.h"
#include "views/jobs/pace.h"

namespace lowerdeck::views {
namespace {

/// Blocks of three nodes under "body", each with an edge past it, and one edge past them all.
Diagram residualChain(std::size_t blocks) {
    Diagram diagram{.clusters = {{"all"}}};
    for (std::size_t node = 0; node <= 3 * blocks + 1; ++node) {
        const QString module =
            node % (3 * blocks + 1) == 0 ? "" : QString("body.%1").arg((node - 1) / 3);
        diagram.nodes.push_back(
            {.target = {.origins = {QString::number(node)}, .node = QString::number(node)},
             .title = "op",
             .cluster = 0,
             .module = module});
        if (node > 0) diagram.edges.push_back({node - 1, node});
        if (node > 0 && node % 3 == 0) diagram.edges.push_back({node - 3, node});
    }
    diagram.edges.push_back({0, 3 * blocks + 1});
    return diagram;
}

TEST(Wrapping, FillsTheRoomAndKeepsEdgesAndFramesWithTheirNodes) {
    for (const bool sideways : {false, true}) {
        for (const Grouping grouping : {Grouping::Partition, Grouping::Module}) {
            const Diagram diagram = folded(residualChain(22), {.grouping = grouping});
            const QRectF room(0, 0, 1200, 550);
            const ScenePtr scene = test::must(sceneOf(diagram, sideways, room.size()));
            const Arrangement& places = scene->arrangement;
            EXPECT_GT(Camera::fitting(places.bounds, room).scale,
                      3 * Camera::fitting(scene->straight->bounds, room).scale);
            for (std::size_t node = 0; node < places.nodes.size(); ++node) {
                const QRectF box = places.nodes[node];
                const auto holds = [&](const QRectF& piece) { return piece.contains(box); };
                const auto overlaps = [&](const QRectF& other) { return other.intersects(box); };
                ASSERT_TRUE(places.bounds.contains(box));
                ASSERT_EQ(std::ranges::count_if(places.nodes, overlaps), 1);
                const DiagramNode& drawn = diagram.nodes[node];
                ASSERT_TRUE(!drawn.cluster || std::ranges::any_of(scene->clusters[0], holds));
                ASSERT_TRUE(!drawn.group ||
                            std::ranges::any_of(places.groups[*drawn.group], holds));
            }
            for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
                const auto [from, to] = diagram.edges[index];
                const Curve& curve = places.edges[index];
                ASSERT_TRUE(places.nodes[from].adjusted(-2, -2, 2, 2).contains(curve.front()));
                ASSERT_TRUE(places.nodes[to].adjusted(-2, -2, 2, 2).contains(curve.back()));
                for (qsizetype knot = 3; knot + 1 < curve.size(); knot += 3)
                    ASSERT_TRUE(std::ranges::none_of(places.nodes, [&](const QRectF& box) {
                        return box.adjusted(1, 1, -1, -1).contains(curve[knot]);
                    }));
            }
        }
    }
}

TEST(Outline, OpensWhatHoldsTheRepeatedBlocksUnlessTheyAreTooMany) {
    const Folding outline{.grouping = Grouping::Module, .collapsed = true, .outlined = true};
    const Diagram few = folded(residualChain(12), outline);
    EXPECT_EQ(few.nodes.size(), 14);
    EXPECT_THAT(few.nodes[1].subtitle, test::Says("12 alike"));
    EXPECT_EQ(folded(residualChain(500), outline).nodes.size(), 3);
}

TEST(TradeoffLabels, CoverNeitherEachOtherNorAPoint) {
    for (const double spread : {2.0, 1000.0}) {
        std::mt19937 random(static_cast<unsigned>(spread));
        std::vector<TradeoffChart::Point> points;
        for (std::size_t run = 0; run < 40; ++run) {
            const double time = std::pow(spread, std::generate_canonical<double, 32>(random));
            points.push_back(
                {run, time, time, time, false, 90 + std::generate_canonical<double, 32>(random)});
        }
        markBest(points, true);
        TradeoffChart chart;
        chart.resize(460, 200);
        chart.show();
        chart.setPoints(points, 7, "ms", "%");
        EXPECT_EQ(chart.isLogarithmic(), spread > 100);
        const std::vector<TradeoffChart::Label> labels = chart.labels();
        EXPECT_GT(labels.size(), 12);
        for (const TradeoffChart::Label& label : labels) {
            EXPECT_EQ(
                std::ranges::count_if(
                    labels, [&](const auto& other) { return other.box.intersects(label.box); }),
                1);
            for (std::size_t run = 0; run < points.size(); ++run)
                EXPECT_FALSE(label.box.contains(chart.positionOf(run)));
        }
    }
}

TEST(Pace, GivesTheTimeLeftOnceItIsKnownAndStartsAnewWithEachStep) {
    using namespace std::chrono_literals;
    Pace pace;
    const Pace::Clock::time_point start;
    EXPECT_EQ(pace.follow("run", 10, 100, start).value().left, std::nullopt);
    EXPECT_FALSE(pace.follow("run", 11, 100, start + 1ms));
    EXPECT_EQ(pace.follow("run", 20, 100, start + 5s).value().left, 40s);
    EXPECT_EQ(pace.follow("score", 50, 100, start + 6s).value().left, std::nullopt);
}

}  // namespace

}  // namespace lowerdeck::views
