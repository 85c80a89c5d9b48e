#pragma once

#include <QObject>
#include <optional>

#include "app/gui/pages/report_pages.h"
#include "app/gui/results/run_comparison.h"
#include "app/workbench/document/session.h"
#include "app/workbench/recipes/clip_edits.h"
#include "views/deploy/results_panel.h"
#include "views/export/report.h"

class QDockWidget;
class QMainWindow;
class QStackedWidget;

namespace lowerdeck::views {
struct Details;
class Inspector;
class LayersPanel;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

class EditCommands;
class FileCommands;
class StatusBar;

/// Puts the panels into a window and keeps them showing the document. No panel knows another.
class Workspace : public QObject {
    Q_OBJECT

public:
    struct Docks {
        QDockWidget* layers = nullptr;
        QDockWidget* inspector = nullptr;
        QDockWidget* reports = nullptr;

        [[nodiscard]] std::array<QDockWidget*, 3> all() const {
            return {layers, inspector, reports};
        }
    };

    /// What the user has set in the panels, apart from their places.
    struct ViewState {
        views::GraphLook look;
        std::optional<views::GraphView::Viewpoint> viewpoint;
        QString query;
        Section section = Section::Runs;
        views::ResultsPanel::Axes axes;
        std::optional<RunComparison::Runs> compared;
    };

    Workspace(Session& session, EditCommands& commands, FileCommands& files, QMainWindow& window);

    [[nodiscard]] views::GraphPanel& graph() const { return *graph_; }
    [[nodiscard]] ReportPages& reports() const { return *reports_; }
    [[nodiscard]] const Docks& docks() const { return docks_; }

    [[nodiscard]] ViewState viewState() const;
    void restore(const ViewState& state);

    [[nodiscard]] bool isDrawing() const;
    /// None until something has been built.
    [[nodiscard]] std::optional<views::Export> report() const;

    void showMessage(const QString& words);
    void compareRuns(RunComparison::Runs runs);
    void endComparison();
    void findLayer();
    void copyNames() const;

private:
    void arrangePanels(QMainWindow& window);
    void connectPanels();
    void showContent();
    void showBuild();
    void showFigures();
    void showSummary();
    void showLayers();
    void showHits();
    void showSelection();
    void showDetails();
    void offerClipping(views::Details& details);
    void clip(std::optional<Interval> range);
    void showMenu(QPoint onScreen);
    [[nodiscard]] QString summary() const;

    Session& session_;
    Document& document_;
    EditCommands& commands_;
    PlanCache index_;
    std::vector<ClipTarget> clipTargets_;  // of the plan, once a histogram has needed them
    ClipTarget shownClip_;
    QStackedWidget* pages_;
    QWidget* welcome_;
    RunComparison* comparison_;
    views::GraphPanel* graph_;
    views::LayersPanel* layers_;
    views::Inspector* inspector_;
    QWidget* notices_;
    StatusBar* status_;
    ReportPages* reports_;
    Docks docks_;
    QList<QDockWidget*> gaveWay_;  // to a comparison
    LatestJob listing_;
};

}  // namespace lowerdeck::gui
