#pragma once

#include <QObject>
#include <optional>

#include "app/workbench/document/document.h"
#include "app/workbench/recipes/clip_edits.h"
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

class DiagnosisTabs;
class EditCommands;
class ExperimentsTab;
class FileCommands;
class Notices;
class ReportTabs;
class RunComparison;
class StatusBar;

/// Puts the panels into a window and keeps them showing the document. No panel knows another.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(Document& document, EditCommands& commands, FileCommands& files, QMainWindow& window);

    [[nodiscard]] views::GraphPanel& graph() const { return *graph_; }
    [[nodiscard]] DiagnosisTabs& diagnosis() const { return *diagnosis_; }
    [[nodiscard]] ExperimentsTab& experiments() const { return *experiments_; }
    [[nodiscard]] ReportTabs& reports() const { return *reports_; }
    [[nodiscard]] const QList<QDockWidget*>& docks() const { return docks_; }

    [[nodiscard]] bool isDrawing() const;
    /// None until something has been built.
    [[nodiscard]] std::optional<views::Export> report() const;

    void showMessage(const QString& words);
    void compareRuns();
    void endComparison();
    void showFailure(const Error& error);
    void showSaved(const QString& path);
    void findLayer();
    void copyNames() const;

private:
    void arrangePanels(QMainWindow& window, FileCommands& files);
    void connectPanels();
    void showSubject();
    void indexPlan();
    void showBuild();
    void showSummary();
    void showLayers();
    void showHits();
    [[nodiscard]] views::NodeFigures figures() const;
    void showSelection();
    void showDetails();
    void offerClipping(views::Details& details);
    void clip(std::optional<Interval> range);
    void showMenu(QPoint onScreen);
    [[nodiscard]] QString summary() const;
    [[nodiscard]] QString programText() const;

    Document& document_;
    EditCommands& commands_;
    std::optional<views::Compiled> compiled_;
    std::vector<ClipTarget> clipTargets_;  // of that plan, once a histogram has needed them
    ClipTarget shownClip_;
    BuildPtr errorsAreOf_;
    views::NodeFigures errors_;
    QStackedWidget* pages_;
    QWidget* welcome_ = nullptr;
    RunComparison* comparison_;
    views::GraphPanel* graph_;
    views::LayersPanel* layers_;
    views::Inspector* inspector_;
    Notices* notices_;
    StatusBar* status_;
    ReportTabs* reports_ = nullptr;
    DiagnosisTabs* diagnosis_ = nullptr;
    ExperimentsTab* experiments_ = nullptr;
    QList<QDockWidget*> docks_;
    bool layersGaveWay_ = false;
    LatestJob listing_;
};

}  // namespace lowerdeck::gui
