// Times the graph: opening, expanding, panning, zooming and toggling. Each line of output is the
// name of a figure and one value of it, in seconds or pixels.

#include <QApplication>
#include <QCheckBox>
#include <QElapsedTimer>
#include <QWheelEvent>

#include "tests/drivers/driver.h"

namespace lowerdeck::gui {
namespace {

Result<void> timeOpening(const Launch& launch, Shell& shell, views::GraphView& graph) {
    Session& session = shell.session();
    Document& document = session.document;
    // The time of import ends as the document takes the model, before any panel hears of it.
    std::optional<Error> failure;
    QObject::connect(&session, &Session::failed, &shell,
                     [&](const Error& error) { failure = error; });
    QElapsedTimer sinceImport;
    std::optional<StallWatch> stalls;
    QObject::connect(&session.jobs, &JobRegistry::changed, &shell, [&] {
        if (document.model() && !stalls) {
            sinceImport.start();
            stalls.emplace();
        }
    });
    document.open(launch.project, {}, Consent::Given);
    while (graph.scene().diagram.nodes.empty() && !failure && !document.buildError())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    session.disconnect(&shell);
    session.jobs.disconnect(&shell);
    if (graph.scene().diagram.nodes.empty()) return failure ? *failure : *document.buildError();
    shell.repaint();
    fmt::print("first {}\n", static_cast<double>(sinceImport.elapsed()) / 1000);
    trigger(shell, "Expand All");
    shell.repaint();
    fmt::print("whole {}\nstall {}\nexported {}\ndrawn {}\n",
               static_cast<double>(sinceImport.elapsed()) / 1000, stalls->seconds(),
               document.model()->origins.size(), graph.scene().diagram.nodes.size());
    return {};
}

/// From the middle of the graph, out until all of it is in sight, with some panning at each step.
void timeFrames(views::GraphView& graph) {
    const QPointF middle = QRectF(graph.rect()).center();
    const auto frame = [&](Qt::KeyboardModifiers modifiers, int angle) {
        QWheelEvent wheel(middle, graph.mapToGlobal(middle), {}, {0, angle}, Qt::NoButton,
                          modifiers, Qt::NoScrollPhase, false);
        fmt::print("frame {}\n", timeOf([&] {
                       QApplication::sendEvent(&graph, &wheel);
                       graph.repaint();
                   }));
    };
    const views::Arrangement& places = graph.scene().arrangement;
    views::Camera camera{.scale = 2};
    camera.place(places.nodes[places.nodes.size() / 2].center(), middle);
    graph.setCamera(camera);
    const double farthest = views::Camera::fitting(graph.scene().extent(), graph.rect()).scale;
    while (graph.camera().scale > farthest) {
        for (const int angle : {-120, -120, 120, 120}) frame({}, angle);
        frame(Qt::ControlModifier, -120);
    }
    graph.setCamera(camera);
}

QHash<QString, QPointF> placesOnScreen(const views::GraphView& graph) {
    QHash<QString, QPointF> places;
    for (std::size_t index = 0; index < graph.scene().diagram.nodes.size(); ++index)
        places[graph.scene().diagram.nodes[index].target.node] =
            graph.camera().toView(graph.scene().arrangement.nodes[index].center());
    return places;
}

Result<void> timeToggles(Shell& shell, views::GraphView& graph) {
    constexpr std::size_t toggled = 10;
    for (std::size_t turn = 1; turn <= toggled; ++turn) {
        const std::vector<views::DiagramNode>& nodes = graph.scene().diagram.nodes;
        shell.document().select(nodes[nodes.size() * turn / (toggled + 2)].target);
        for (int click = 0; click < 2; ++click) {
            QApplication::processEvents();
            const QHash<QString, QPointF> before = placesOnScreen(graph);
            const std::size_t frames = graph.scene().diagram.clusters.size();
            fmt::print("click {}\n", timeOf([&] {
                           shell.findChild<QCheckBox*>("delegate")->click();
                           // The verdict is renewed afterwards, in the background.
                           while (shell.document().stages().placing() ||
                                  shell.page().workspace().isDrawing())
                               QApplication::processEvents(QEventLoop::WaitForMoreEvents);
                           QApplication::sendPostedEvents();  // paints whatever is still due
                       }));
            settle(shell.page());
            double jump = 0;
            const QHash<QString, QPointF> after = placesOnScreen(graph);
            for (auto node = after.begin(); node != after.end(); ++node)
                jump = std::max(jump, QLineF(*node, before.value(node.key(), *node)).length());
            fmt::print("jump {}\nreframed {}\n", jump,
                       frames == graph.scene().diagram.clusters.size() ? 0 : 1);
        }
    }
    return {};
}

}  // namespace

Result<void> drive(const Launch& launch, Shell& shell) {
    views::GraphView& graph = shell.page().workspace().graph().view();
    LD_TRY(timeOpening(launch, shell, graph));
    timeFrames(graph);
    return timeToggles(shell, graph);
}

}  // namespace lowerdeck::gui
