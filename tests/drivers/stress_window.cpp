// Makes 1,000 seeded random edits, undos and reloads without waiting for any, and fails unless the
// window then shows what a fresh build of the last recipe gives.

#include <QApplication>
#include <QLabel>
#include <QThread>
#include <random>

#include "app/gui/common/indexed.h"
#include "app/gui/pages/report_pages.h"
#include "app/gui/recipes/edit_commands.h"
#include "app/workbench/models/model_source.h"
#include "tests/drivers/driver.h"

namespace lowerdeck::gui {
namespace {

QStringList wordsOf(const views::Diagram& diagram) {
    QStringList words;
    for (const views::DiagramCluster& cluster : diagram.clusters) words << cluster.label;
    for (const views::DiagramNode& node : diagram.nodes) {
        words << node.title << node.subtitle << node.tag << node.value << node.figure;
        for (const views::Conversion& conversion : node.conversions) words << conversion.title;
    }
    return words;
}

Result<void> checkShown(Shell& shell) {
    LD_TRY(perform(shell, [](Session&) {}));
    const Document& document = shell.document();
    const BuildPtr fresh =
        LD_TRY(Builder(document.project().model, resolveModel).build(document.recipe()));
    if (Bytes::join(fresh->program.pieces) != Bytes::join(document.build()->program.pieces))
        return fail("the window holds another program than its recipe gives");
    const views::GraphPanel& graph = shell.page().workspace().graph();
    const views::Diagram expected =
        LD_TRY(views::diagramFor(*fresh->model, indexed(fresh), {}, graph.look()));
    if (wordsOf(expected) != wordsOf(graph.view().scene().diagram))
        return fail("the graph is not that of the last recipe");
    if (!shell.findChild<QLabel*>("summary")->text().contains(indexed(fresh).coverage()))
        return fail("the status bar is not that of the last recipe");
    return {};
}

class Monkey {
public:
    explicit Monkey(Shell& shell)
        : shell_(shell), document_(shell.document()), edits_(*shell.findChild<EditCommands*>()) {}

    void edit() {
        switch (below(12)) {
            case 0: document_.reload(); break;
            case 1:
            case 2: document_.undoStack().undo(); break;
            case 3: document_.undoStack().redo(); break;
            case 4: edits_.setPrecision(somePrecision()); break;
            case 5: edits_.setDimOrder(static_cast<DimOrder>(below(2))); break;
            case 6:
            case 7: edits_.setPrecisionOf(someNode(), somePrecision()); break;
            case 8: edits_.setTarget(below(4) == 0 ? "cpu" : "xnnpack"); break;
            default: edits_.setDelegate(someNode(), below(2) == 0);
        }
    }

    /// What else a user does meanwhile.
    void lookAround() {
        views::GraphPanel& graph = shell_.page().workspace().graph();
        views::GraphLook look = graph.look();
        switch (below(12)) {
            case 0: document_.select(someNode()); break;
            case 1: edits_.preview([&] { edits_.setDelegate(someNode(), false); }); break;
            case 2:
                shell_.page().workspace().reports().setCurrentIndex(static_cast<int>(below(4)));
                break;
            case 3:
                look.stage = static_cast<views::Stage>(below(3));
                look.folding = {static_cast<views::Grouping>(below(3)), below(2) == 0};
                look.colouring = static_cast<views::Colouring>(below(6));
                graph.setLook(look);
                break;
            default: break;
        }
        // Pauses of all lengths, so that results arrive at every point of the next edit.
        for (std::size_t pause = below(3) == 0 ? below(30) : 0; pause > 0; --pause) {
            QApplication::processEvents();
            QThread::msleep(1);
        }
    }

private:
    std::size_t below(std::size_t end) { return random_() % end; }
    QuantScheme somePrecision() { return below(2) == 0 ? schemes::a8w8 : schemes::fp32; }
    views::Selection someNode() {
        const Origins& origins = document_.model()->origins;
        return {.origins = {views::text(origins[below(origins.size())]->name)}};
    }

    Shell& shell_;
    Document& document_;
    EditCommands& edits_;
    std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

}  // namespace

Result<void> drive(const Launch& launch, Shell& shell) {
    constexpr int steps = 1000;
    constexpr int betweenChecks = 250;
    LD_TRY(open(launch, shell));
    int builds = 0;
    const QObject listener;
    QObject::connect(&shell.document(), &Document::buildChanged, &listener, [&] { ++builds; });
    Monkey monkey(shell);
    for (int step = 1; step <= steps; ++step) {
        monkey.lookAround();
        monkey.edit();
        if (step % betweenChecks == 0) LD_TRY(checkShown(shell));
    }
    fmt::print("{} steps, {} builds shown on the way, and the last is right\n", steps, builds);
    return {};
}

}  // namespace lowerdeck::gui
