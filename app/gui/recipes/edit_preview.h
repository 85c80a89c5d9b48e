#pragma once

#include <QTimer>
#include <QWidget>

#include "app/workbench/document/document.h"

class QLabel;

namespace lowerdeck::views {
class GraphView;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

class EditCommands;

/// While the pointer rests on a toggle, builds what a click would, and shows the difference on a
/// card over the graph and on the nodes. It changes nothing in the document.
class EditPreview : public QWidget {
    Q_OBJECT

public:
    EditPreview(Document& document, EditCommands& commands, views::GraphView& graph);

private:
    void start();
    void end();
    void showBuilds(const BuildPtr& before, const BuildPtr& after);
    void showCard(const QString& note);

    Document& document_;
    views::GraphView& graph_;
    std::optional<Recipe> recipe_;
    QLabel* title_;
    QLabel* names_;
    QLabel* changes_;
    QLabel* note_;
    QTimer rest_;
    LatestJob job_;
};

}  // namespace lowerdeck::gui
