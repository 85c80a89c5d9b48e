#pragma once

#include <QWidget>

#include "views/graph/colouring.h"
#include "views/graph/folding.h"
#include "views/graph/graph_view.h"
#include "views/graph/plan_diagram.h"

class QActionGroup;
class QHBoxLayout;
class QMenu;

namespace lowerdeck::views {

enum class Stage : std::uint8_t { Exported, Compiled, Delegate };

/// All that decides what is drawn of a build.
struct GraphLook {
    Stage stage = Stage::Compiled;
    std::size_t partition = 0;  // whose inside is shown
    Folding folding;
    Colouring colouring = Colouring::Placement;
    NodeWords words;
    QHash<QString, QColor> tints;  // by origin; they win over the colouring
};

Result<Diagram> diagramFor(const Model& model, const PlanIndex& planIndex,
                           const NodeFigures& figures, const GraphLook& look);

/// The graph under a bar with its stage, breadcrumbs, grouping and colouring.
class GraphPanel : public QWidget {
    Q_OBJECT

public:
    GraphPanel();

    [[nodiscard]] GraphView& view() const { return *view_; }
    [[nodiscard]] const GraphLook& look() const { return look_; }
    void setLook(GraphLook look);
    void addActionsTo(QMenu& menu) const;

    /// A finished program has the compiled stage alone.
    void setBuild(std::shared_ptr<const Model> model, const PlanIndex& planIndex,
                  NodeFigures figures, bool isFinishedProgram);
    void setFigures(NodeFigures figures);
    void clear(const QString& headline, const QString& hint = {});
    void setSelection(const Selection& selection);
    /// What a search has found; none while there is no search.
    void setHits(const std::optional<QSet<QString>>& origins);

Q_SIGNALS:
    void picked(const lowerdeck::views::Selection& selection);

private:
    /// One menu of settings that exclude each other, in the order of their enumeration.
    template <typename Choose>
    QActionGroup* addChoice(const QString& title, const QStringList& names, const Choose& choose);
    void addFoldingActions();
    void addSearchActions();
    void arrangeBar();
    void toggle(const QString& key, bool withInner);
    void collapseAroundSelection();
    /// Expands what hides a selection that was made elsewhere.
    void reveal();
    void redraw();
    void showLook();
    void showCrumbs();

    GraphLook look_;
    std::shared_ptr<const Model> model_;
    std::optional<PlanIndex> planIndex_;
    NodeFigures figures_;
    Selection selection_;
    QSet<QString> hits_;
    bool isFinishedProgram_ = false;
    bool isFresh_ = true;  // nothing has been drawn of this model yet

    GraphView* view_;
    QHBoxLayout* crumbs_;
    QList<QMenu*> menus_;
    QActionGroup* stages_;
    QActionGroup* groupings_;
    QActionGroup* colourings_;
    QList<QAction*> commands_;
    QList<QAction*> forHits_;
};

}  // namespace lowerdeck::views
