#pragma once

#include <QObject>
#include <optional>

#include "app/workbench/clip_edits.h"
#include "app/workbench/document/document.h"
#include "views/compiled.h"

class QDockWidget;
class QMainWindow;

namespace lowerdeck::views {
struct Details;
class GraphView;
class Inspector;
class LayersPanel;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

class EditCommands;
class Notices;
class ReportTabs;
class StatusBar;

/// Puts the panels into a window and keeps them showing the document. No panel knows another.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace(Document& document, EditCommands& commands, QMainWindow& window);

    [[nodiscard]] views::GraphView& graph() const { return *graph_; }
    [[nodiscard]] ReportTabs& reports() const { return *reports_; }
    [[nodiscard]] const QList<QDockWidget*>& docks() const { return docks_; }

    void showFailure(const Error& error);
    void showSaved(const QString& path);
    void findLayer();
    void copyNames() const;

private:
    void arrangePanels(QMainWindow& window);
    void connectPanels();
    void showSubject();
    void indexPlan();
    void showBuild();
    void showSummary();
    void showLayers();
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
    views::GraphView* graph_;
    views::LayersPanel* layers_;
    views::Inspector* inspector_;
    Notices* notices_;
    StatusBar* status_;
    ReportTabs* reports_ = nullptr;
    QList<QDockWidget*> docks_;
};

}  // namespace lowerdeck::gui
